import { coverage } from "@/lib/analysis/testing/coverage";
import { TRUTHS } from "@/lib/analysis/testing/studies";
import { verdict } from "./support/verdict";

const STUDIES = 500;
const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

console.log(`How often equivalence intervals hold the truth, in ${STUDIES} simulated studies for each shape of truth.`);
for (const participants of [10, 24]) {
  for (const [shape, truth] of Object.entries(TRUTHS)) {
    const plan = { studies: STUDIES, participants, truth };
    const [curved, straight] = [coverage(plan, "curved"), coverage(plan, "straight")];
    const held = (each: typeof curved) => `${percent(each.held)} (worst row ${percent(each.heldInWorstRow)})`;
    const name = `${participants} participants, ${shape}`;
    verdict(`${name}: curved ${held(curved)}`, "93 to 98%", curved.held >= 0.93 && curved.held <= 0.98);
    const growth = curved.meanWidth / straight.meanWidth - 1;
    verdict(`${name}: ${percent(growth)} wider than straight`, "at most 20%", growth <= 0.2);
    console.log(
      `       straight ${held(straight)}; ${percent(curved.open)} open; levels proposed in ${percent(curved.proposing)}`,
    );
  }
}
