// A picture of the top of a repository's page.
import { launch, see } from "./tools.js";

const [repository, path] = process.argv.slice(2);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1100, height: 800 } });
await page.setContent(see(repository, "--format", "html"));
const last = await page.locator("figure", { has: page.locator(".treemap") }).boundingBox();
await page.screenshot({ path, fullPage: true, clip: { x: 0, y: 0, width: 1100, height: last ? last.y + last.height + 14 : 800 } });
await browser.close();
