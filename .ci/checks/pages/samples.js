// Made-up projects, with names that would be markup if a page did not escape them.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { scratch, write } from "./tools.js";

export const MARKUP = `<img src=x onerror="console.error('ran')">&amp;`;

/**
 * @param {number} count
 * @param {number} seed makes the text differ from that of other files
 */
export function functions(count, seed) {
  return Array.from({ length: count }, (_, n) => `def step_${n}(value):\n    value += ${seed}\n    return value\n`).join("\n");
}

/**
 * A repository that gains a folder and a tag in each month of 2020.
 * @param {string} name
 * @param {number} size
 */
export function repository(name, size) {
  const root = join(scratch, name);
  write(`${name}/README.md`, `Size ${size}\n`);
  for (let month = 1; month <= 12; month++) {
    const date = new Date(Date.UTC(2020, month - 1, 10)).toISOString();
    const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const identity = ["-c", "user.name=Test Author", "-c", "user.email=author@example.com"];
    /** @param {string[]} args */
    const git = (...args) => execFileSync("git", [...identity, ...args], { cwd: root, env, stdio: "pipe" });
    write(`${name}/${month === 7 ? MARKUP : `part${month}`}/main.py`, functions(size * month, 100 * size + month));
    if (month === 1) git("init");
    git("add", "-A");
    git("commit", "-m", "Grow");
    git("tag", `v${month}`);
  }
  return root;
}

/** Repositories, folders with no git, a copy and a missing one, in two groups. */
export function portfolio() {
  const repositories = [1, 2, 3, 5].map((size) => repository(`all/repository${size}`, size));
  const folders = ["plain", "copy", MARKUP].map((name) => join(write(`all/${name}/main.py`, functions(name === MARKUP ? 9 : 40, 0)), ".."));
  const paths = [...repositories, ...folders, join(scratch, "all/missing")];
  const rows = paths.map((path, n) => `"${path.replaceAll('"', '""')}",${n % 2 ? "<b>odd" : "even"}`);
  return write("portfolio.csv", ["repository,group", ...rows].join("\n"));
}

/** Past projects whose hours follow their size, loosely. */
export function projects() {
  const rows = Array.from({ length: 30 }, (_, n) => `<i>p${n},${50 + 40 * n},${(50 + 40 * n) * (6 + ((n * 7) % 5))}`);
  return write("projects.csv", ["project,function points,hours", ...rows].join("\n"));
}
