// Sorts and filters each table. Only the first rows are laid out, which keeps a long table quick.
"use strict";

/** A table with fewer rows than this has no filter. */
const FEWEST_FILTERED = 6;
const collator = new Intl.Collator("en", { numeric: true });

/**
 * @template {"button" | "div" | "input" | "span"} Name
 * @param {Name} name
 * @param {Record<string, string | null>} properties
 * @returns {HTMLElementTagNameMap[Name]}
 */
function element(name, properties) {
  return Object.assign(document.createElement(name), properties);
}

/**
 * The rows by one column. Cells with no value come last in either direction.
 * @param {HTMLTableRowElement[]} rows
 * @param {HTMLTableCellElement} heading
 * @param {number} sign 1 to ascend, -1 to descend
 */
function sorted(rows, heading, sign) {
  const numeric = heading.classList.contains("n");
  const keyed = rows.map((row) => {
    const cell = row.cells[heading.cellIndex];
    const key = (numeric ? cell?.dataset.value : cell?.textContent) ?? "";
    return { row, key, number: Number(key) };
  });
  keyed.sort((a, b) => Number(!a.key) - Number(!b.key) || sign * (numeric ? a.number - b.number : collator.compare(a.key, b.key)));
  return keyed.map(({ row }) => row);
}

/** @param {HTMLElement} frame */
function enliven(frame) {
  const table = /** @type {HTMLTableElement} */ (frame.querySelector("table"));
  const body = table.tBodies[0];
  const all = [...table.tBodies].flatMap((part) => [...part.rows]);
  const filter = element("input", { type: "search", placeholder: "Filter rows", ariaLabel: "Filter rows" });
  const status = element("span", { className: "note", role: "status" });
  const more = element("button", { className: "more" });
  /** @type {Map<HTMLTableRowElement, string> | undefined} */
  let texts;
  let rows = all;
  let limit = Number(frame.dataset.rows);

  function show(most = limit) {
    const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    if (words.length > 0) {
      texts ??= new Map(all.map((row) => [row, [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase()]));
    }
    const matches = rows.filter((row) => words.every((word) => texts?.get(row)?.includes(word)));
    const shown = document.createDocumentFragment();
    matches.slice(0, most).forEach((row) => shown.append(row));
    body.replaceChildren(shown);
    status.textContent = words.length > 0 ? `${matches.length.toLocaleString("en")} of ${all.length.toLocaleString("en")} rows match` : "";
    more.textContent = `Show more (${(matches.length - most).toLocaleString("en")} left)`;
    more.hidden = matches.length <= most;
    // The total is of all the rows, and would mislead under a few.
    table.tFoot?.toggleAttribute("hidden", words.length > 0);
  }

  const headings = all.length > 1 ? [...table.querySelectorAll("th")] : [];
  for (const heading of headings) {
    heading.replaceChildren(element("button", { textContent: heading.textContent }));
    heading.addEventListener("click", () => {
      const ascending = heading.ariaSort ? heading.ariaSort === "descending" : !heading.classList.contains("n");
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.ariaSort = ascending ? "ascending" : "descending";
      rows = sorted(all, heading, ascending ? 1 : -1);
      show();
    });
  }
  if (all.length >= FEWEST_FILTERED) {
    const tools = element("div", { className: "tools" });
    tools.append(filter, status);
    frame.prepend(tools);
  }
  frame.append(more);
  filter.addEventListener("input", () => show());
  more.addEventListener("click", () => show((limit *= 4)));
  addEventListener("beforeprint", () => show(Infinity));
  addEventListener("afterprint", () => show());
  table.querySelector(".rest")?.remove();
  show();
}

document.documentElement.classList.add("scripted");
addEventListener("DOMContentLoaded", () => {
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".table")).forEach(enliven);
});
