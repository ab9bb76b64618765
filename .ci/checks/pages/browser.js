// Each page, loaded from a file in headless Chromium.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { MARKUP, functions, portfolio, projects, repository } from "./samples.js";
import { launch, scratch, see, write } from "./tools.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

const browser = await launch();
after(() => browser.close());
const code = repository(`named/${MARKUP}`, 4);

/**
 * Hands the page to `use`, and fails on any error, or any request but that for the file itself.
 * @param {string} file
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: Page) => Promise<void>} use
 */
async function visit(file, options, use) {
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ offline: true, ...options });
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  await page.goto(url);
  await use(page);
  await page.close();
  assert.deepEqual(faults, []);
}

/**
 * @param {Locator} table
 * @param {number} column from 1
 */
function cells(table, column) {
  return table.locator(`tbody td:nth-child(${column})`);
}

/**
 * The table that has this column and a filter.
 * @param {Page} page
 * @param {string} name
 */
async function tableWith(page, name) {
  const heading = page.locator("th button").and(page.getByText(name, { exact: true }));
  const table = page.locator(".table", { has: heading }).filter({ has: page.locator("input") }).first();
  const column = (await table.locator("th").allTextContents()).indexOf(name) + 1;
  return { table, column, heading: table.locator(`th:nth-child(${column}) button`) };
}

const PAGES = [
  { name: "estimate", args: [code, "--rate", "90", "--currency", "<b>"], charts: 6, sort: "Hours", word: "PART1", matches: 4 },
  { name: "portfolio", args: ["portfolio", "--list", portfolio()], charts: 6, sort: "Hours", word: "repository", matches: 4 },
  { name: "trend", args: ["trend", code], charts: 5, sort: "Lines", word: "2020-1", matches: 3 },
  { name: "evaluation", args: ["evaluate", projects()], charts: 2, sort: "MAR", word: "pop1", matches: 1 },
];

for (const { name, args, charts, sort, word, matches } of PAGES) {
  const file = write(`${name}.html`, see(...args, "--format", "html"));

  test(`${name}: sorts and filters, and names stay text`, () =>
    visit(file, {}, async (page) => {
      assert.equal(await page.locator("img").count(), 0);
      const { table, column, heading } = await tableWith(page, sort);
      const numbers = async () => (await cells(table, column).allTextContents()).filter((text) => /^\d/.test(text)).map((text) => parseFloat(text.replaceAll(",", "")));
      const rising = (await numbers()).sort((a, b) => a - b);
      assert.ok(new Set(rising).size > 3);
      await heading.click();
      assert.deepEqual(await numbers(), rising.toReversed());
      await heading.press("Enter");
      assert.deepEqual(await numbers(), rising);
      await table.locator("input").fill(word);
      assert.equal(await cells(table, 1).count(), matches);
      await table.locator("input").fill("");
      assert.deepEqual(await numbers(), rising);
    }));

  test(`${name}: fits a phone, with scripts off`, () =>
    visit(file, { javaScriptEnabled: false, viewport: { width: 360, height: 740 } }, async (page) => {
      assert.equal(await page.locator("figure:visible").count(), charts);
      assert.equal(await page.locator("tr:visible").count(), await page.locator("tr").count());
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }));

  test(`${name}: is dark on a dark screen, and light on paper`, () =>
    visit(file, { colorScheme: "dark" }, async (page) => {
      const red = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)?.[0]));
      assert.ok((await red()) < 50);
      await page.emulateMedia({ media: "print" });
      assert.equal(await red(), 255);
    }));
}

test("a table of 5,000 rows sorts, filters and prints all of them", (context) => {
  for (let n = 0; n < 5000; n++) write(`many/p${n}x/main.py`, functions(n === 4321 ? 99 : 1 + (n % 3), n));
  return visit(write("many.html", see("count", join(scratch, "many"), "--by-file", "--format", "html")), {}, async (page) => {
    const { table, heading } = await tableWith(page, "Code");
    assert.equal(await cells(table, 1).count(), 50);
    const sorting = await heading.evaluate((/** @type {HTMLElement} */ button) => {
      const start = performance.now();
      button.click();
      return document.body.offsetHeight && performance.now() - start;
    });
    const loading = await page.evaluate(() => performance.getEntriesByType("navigation")[0].duration);
    context.diagnostic(`loaded in ${Math.round(loading)} ms, sorted in ${Math.round(sorting)} ms`);
    assert.match((await cells(table, 1).first().textContent()) ?? "", /^p4321x/);
    await table.locator("input").fill("999x");
    assert.equal(await table.getByRole("status").textContent(), "5 of 5,000 rows match");
    await table.locator("input").fill("");
    await table.locator(".more").click();
    assert.equal(await cells(table, 1).count(), 200);
    const printed = await table.evaluate((frame) => {
      dispatchEvent(new Event("beforeprint"));
      const rows = frame.querySelectorAll("tbody tr").length;
      dispatchEvent(new Event("afterprint"));
      return rows;
    });
    assert.equal(printed, 5000);
  });
});

test("the badge is well-formed, and its name stays text", () =>
  visit(write("badge.svg", see(code, "--badge", "size")), {}, async (page) => {
    assert.equal(await page.locator("parsererror").count(), 0);
    assert.ok((await page.locator("title").textContent())?.startsWith(`${MARKUP}, size: `));
  }));
