import { groupBy, itemAt } from "@/lib/arrays";
import { artefactNamed } from "@/lib/replication/artefacts";
import { type CarSurvey, survey } from "@/lib/replication/artefacts/survey";
import { judge } from "@/lib/replication/check/judge";
import { PLANTINGS, planted } from "./support/planting";
import { type Rerun, rerunsOn } from "./support/reruns";
import { verdict } from "./support/verdict";

// How often `ghostlap check` cries wolf, and how small a regression it catches. The check's constants were chosen on other
// drives, with seeds under 9000. If these results lead you to change one, choose new drives and seeds.

const DRIVES = [
  { kind: "stadium", width: 150, length: 350, lapSeconds: 25 },
  { kind: "circuit", mass: 1000, power: 200, grip: 1.25 },
  { kind: "circle", radius: 110, speed: 35 },
  { kind: "random-keys", holdSeconds: 4, throttleShare: 0.75, mass: 1500, power: 170, grip: 0.9 },
];
const MOST_FALSE_ALARMS = 0.02;
const CAUGHT = 0.95;
const PLANTED_IN = ["other losses", "another lap", "30 frames a second"];

const pairs: (Omit<Rerun, "now" | "before"> & Record<"now" | "before", CarSurvey[]>)[] = [];
const toPlantIn = new Map<string, Rerun>();
for await (const rerun of rerunsOn(DRIVES, 2, 9000)) {
  pairs.push({ ...rerun, now: survey(rerun.now), before: survey(rerun.before) });
  if (PLANTED_IN.includes(rerun.kind)) toPlantIn.set(`${rerun.drive} ${rerun.netcode} ${rerun.kind}`, rerun);
}

const alarms = pairs.flatMap((pair) => {
  const findings = judge(pair.now, pair.before);
  return findings.length > 0 ? { ...pair, findings } : [];
});
for (const { drive, netcode, kind, findings } of alarms) {
  const what = findings.map(({ artefact, reason }) => `${artefact.key} (${reason})`).join(", ");
  console.log(`A false alarm on ${itemAt(DRIVES, drive).kind}; ${netcode}; ${kind}: ${what}`);
}
const share = alarms.length / pairs.length;
verdict(`${alarms.length} false alarms in ${pairs.length} reruns`, "at most 2%", share <= MOST_FALSE_ALARMS);

const races = [...groupBy(pairs, ({ drive, netcode }) => `${drive} ${netcode}`).values()];
const carsOf = (race: typeof pairs, side: "now" | "before") => race.flatMap((pair) => pair[side]);
const raceAlarms = races.filter((race) => judge(carsOf(race, "now"), carsOf(race, "before")).length > 0);
verdict(
  `${raceAlarms.length} false alarms when the same runs are ${races.length} races of ${pairs.length / races.length} cars`,
  "at most 2%",
  raceAlarms.length / races.length <= MOST_FALSE_ALARMS,
);

console.log(`\nThe share of ${toPlantIn.size} pairs in which a planted artefact was caught and named, by its size:\n`);
for (const planting of PLANTINGS) {
  const { key, once, unit, sizes } = planting;
  const trials = [...toPlantIn.values()].map(({ now, before }) => ({
    now,
    before: survey(planted(before, planting, 0)),
  }));
  const shares: [number, number][] = [];
  for (const size of sizes) {
    const caught = trials.filter(({ now, before }) =>
      judge(survey(planted(now, planting, size)), before).some(({ artefact }) => artefact.key === key),
    );
    shares.push([size, caught.length / trials.length]);
    if (caught.length === trials.length) break;
  }
  const smallest = shares[shares.findLastIndex(([, caught]) => caught < CAUGHT) + 1]?.[0];
  const name = artefactNamed(key).label + (once ? ", once" : "");
  const row = shares.map(([size, caught]) => `${size}: ${Math.round(100 * caught)}%`).join(", ");
  console.log(
    `${name}: ${smallest === undefined ? "no size" : `${smallest} ${unit}`} is caught 95% of the time (${row})`,
  );
  if (smallest === undefined) process.exitCode = 1;
}
