import { settingLabel } from "@/components/design/setting-label";
import { setForAllClips } from "@/lib/design/bulk-edits";
import { buildGrid, withGrid } from "@/lib/design/grid";
import { presetProtocol } from "@/lib/design/presets";
import { findProblems } from "@/lib/design/problems";
import { typicalCondition } from "@/lib/design/special-conditions";
import { findWarnings } from "@/lib/design/warnings";
import { expectedMinutes } from "@/lib/methods/duration";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { withSetting } from "@/lib/setting-paths";

// What a keystroke costs the protocol editor, apart from drawing, at the limit of 500 conditions.
const RUNS = 21;
const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);
const paper = presetProtocol("thresholds");
const factors = [
  { path: "sender.threshold", values: upTo(25) },
  { path: "network.latencyMs", values: upTo(20) },
];
const grid = buildGrid({ base: typicalCondition(paper), factors, levelPath: "sender.threshold" }, settingLabel);
const large = withGrid(paper, grid, true);

function medianMs(work: (run: number) => unknown): number {
  const times = upTo(RUNS).map((run) => {
    const start = performance.now();
    work(run);
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[(RUNS - 1) / 2] ?? 0;
}

const renamed = (run: number) => withSetting(large, "conditions.7.name", `name ${run}`);
const whole = medianMs(() => protocolSchema.parse(large));
const times = {
  "parse the whole protocol": whole,
  "edit one condition, and check": medianMs((run) => findProblems(renamed(run))),
  "edit all 1,000 clips, and check": medianMs((run) => findProblems(setForAllClips(large, "seconds", run))),
  "duration and warnings": medianMs((run) => findWarnings(renamed(run), expectedMinutes(large), settingLabel)),
};
for (const [name, ms] of Object.entries(times)) {
  console.log(`${name.padEnd(32)} ${ms.toFixed(1).padStart(6)} ms  ${(ms / whole).toFixed(2)} ×`);
}
