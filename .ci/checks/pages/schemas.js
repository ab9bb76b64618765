// Each command's JSON against its schema.
import { Ajv2020 } from "ajv/dist/2020.js";
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { portfolio, projects, repository } from "./samples.js";
import { scratch, see, write } from "./tools.js";

const code = repository("code", 3);
const empty = join(write("empty/notes.txt", "No code\n"), "..");
const past = projects();
const own = join(scratch, "own.json");
const planning = ["--rate", "90", "--currency", "EUR", "--team-size", "1", "--confidence", "90", "--budget", "9000"];
const sizes = write("sizes.csv", "project,language,lines,function points\na,Java,2000,150\nb,Java,900,60\nc,Go,5000,380\n");

const RUNS = {
  "calibrate-effort": [["calibrate", "effort", past, "-o", own]],
  "calibrate-ratios": [["calibrate", "ratios", sizes, "-o", join(scratch, "ratios.toml")]],
  estimate: [[code], [empty], [code, "--explain", "--by", "directory", ...planning], [code, "--rebuild", "--to", "go"], [code, "--calibration", own]],
  count: [["count", code], ["count", code, "--by-file"]],
  functions: [["functions", code], ["functions", write("api.graphql", "type Query { books: [Book] }\n")]],
  diff: [["diff", code, "--base", "v3", "--head", "v9"]],
  portfolio: [["portfolio", "--list", portfolio(), "--rate", "90"]],
  trend: [["trend", code], ["trend", code, "--by", "tag", "--no-history"]],
  predict: [["predict", "--function-points", "300"], ["predict", write("plans.csv", "project,function points\na,100\nb,400\n")]],
  evaluate: [["evaluate", past]],
};

test("every schema is checked", () => {
  const offered = /possible values: ([^\]]*)\]/.exec(see("schema", "-h"))?.[1].split(/,\s+/);
  assert.deepEqual(offered?.sort(), Object.keys(RUNS).sort());
});

for (const [name, runs] of Object.entries(RUNS)) {
  test(name, () => {
    // Formats such as `uint64` only say which Rust type a number has.
    const validate = new Ajv2020({ validateFormats: false }).compile(JSON.parse(see("schema", name)));
    for (const args of runs) {
      const output = JSON.parse(see(...args, "--format", "json"));
      assert.equal(validate(output), true, `${args.join(" ")}: ${JSON.stringify(validate.errors)}`);
      assert.equal(validate({ ...output, warnings: undefined }), false, "the envelope is required");
      assert.equal(validate({ schema_version: output.schema_version, warnings: [] }), false, "the report's own keys are required");
    }
  });
}
