// The binary, a scratch folder and a browser.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { chromium } from "playwright-core";

export const scratch = mkdtempSync(join(tmpdir(), "pages-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/**
 * The output of a run that was done, in full or not.
 * @param {string[]} args
 */
export function see(...args) {
  const env = { ...process.env, SEE_ESTIMATE_CACHE: join(scratch, "cache") };
  const run = spawnSync(process.env.SEE ?? "", args, { env, encoding: "utf8", maxBuffer: 1 << 30 });
  if (run.status !== 0 && run.status !== 3) throw new Error(`${args.join(" ")}: ${run.error ?? run.stderr}`);
  return run.stdout;
}

/**
 * Writes a file in the scratch folder, and returns its path.
 * @param {string} name
 * @param {string} text
 */
export function write(name, text) {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

export function launch() {
  return chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
}
