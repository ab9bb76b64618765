// The CPU time of a 60-point trend, and of an estimate at each of its commits, which must equal its points.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { see } from "./tools.js";

/** The user and system seconds of finished child processes: fields 16 and 17 in proc_pid_stat(5). */
function seconds() {
  const fields = readFileSync("/proc/self/stat", "utf8").split(" ");
  return (Number(fields[15]) + Number(fields[16])) / 100;
}

for (const repository of process.argv.slice(2)) {
  const start = seconds();
  const { points } = JSON.parse(see("trend", repository, "--points", "60", "--format", "json"));
  const middle = seconds();
  for (const point of points) {
    const alone = JSON.parse(see(repository, "--rev", point.commit, "--format", "json"));
    const { label, date, settings_changed } = point;
    const { schema_version, warnings } = alone;
    assert.deepEqual({ ...point, schema_version, warnings }, { ...alone, label, date, settings_changed });
  }
  const [trend, separate] = [middle - start, seconds() - middle];
  console.log(`${repository}: ${points.length} equal points, ${trend.toFixed(2)} s against ${separate.toFixed(2)} s: ${(trend / separate).toFixed(2)}`);
}
