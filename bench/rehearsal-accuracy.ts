import { TRUTHS } from "@/lib/analysis/testing/studies";
import { randomStream } from "@/lib/maths/random";
import { median } from "@/lib/maths/summary";
import { planSession } from "@/lib/methods/plan";
import { ANSWER_KINDS } from "@/lib/rehearsal/estimates";
import { modelQualities } from "@/lib/rehearsal/model";
import { drawRater } from "@/lib/rehearsal/rater";
import { measureClips, type Rehearsal, rehearseMeasured } from "@/lib/rehearsal/rehearse";
import { respond } from "@/lib/rehearsal/responses";
import { rehearsalSchema, rehearsedScale } from "@/lib/rehearsal/settings";
import {
  isTrulyInRange,
  obtainedWidths,
  outsideStudy,
  PAPER,
  predictedWidth,
  rehearseFromPilot,
} from "@/lib/rehearsal/testing/accuracy";

const STUDIES = 500;
const SIZES = [10, 24];
const PILOTS = 20;
const PILOT_SIZE = 12;
const TOLERANCE = 0.2;
// The last has more noise than the rehearsal assumes, so only a pilot can get it right.
const WORLDS = [
  { name: "smooth", truth: TRUTHS.smooth, noise: 0.7 },
  { name: "kinked", truth: TRUTHS.kinked, noise: 0.7 },
  { name: "cliff", truth: TRUTHS.cliff, noise: 0.7 },
  { name: "smooth and noisy", truth: TRUTHS.smooth, noise: 1.1 },
];

const seeds = (count: number, first: number) => Array.from({ length: count }, (_, index) => first + index);
const isClose = (ratio: number) => Math.abs(ratio - 1) <= TOLERANCE;

/** Prints predicted over obtained, and says whether every median is close. */
function compare(label: string, rehearsals: Rehearsal[], size: number, obtained: Record<string, number>): boolean {
  const results = ANSWER_KINDS.map((kind) => {
    const width = obtained[kind] ?? Number.NaN;
    const predicted = rehearsals.map((each) => predictedWidth(each, kind, size));
    // Open where open was obtained is a right prediction.
    const ratios = predicted.map((each) => (each === width ? 1 : each / width));
    const share = rehearsals.length > 1 ? ` (${ratios.filter(isClose).length} of ${ratios.length} close)` : "";
    return { ratio: median(ratios), text: `${kind} ${median(ratios).toFixed(2)} of ±${width.toPrecision(3)}${share}` };
  });
  console.log(`${label}, ${size} participants: ${results.map(({ text }) => text).join("; ")}`);
  return results.every(({ ratio }) => isClose(ratio));
}

console.log(`Predicted width as a share of the median obtained in ${STUDIES} simulated studies (wanted: 0.8 to 1.2).`);
const measures = await measureClips(PAPER);
const unpiloted = rehearseMeasured({ protocol: PAPER, settings: rehearsalSchema.parse({ largest: 24 }) }, measures);
const panel = {
  protocol: PAPER,
  scale: rehearsedScale(PAPER),
  qualities: modelQualities(PAPER, measures, unpiloted.model),
};
const inRange = new Set(unpiloted.groups[0]?.answers.flatMap(({ name, expected }) => (expected === null ? [] : name)));
for (const size of SIZES) {
  const studies = seeds(STUDIES, 1).map((seed) => {
    const random = randomStream(seed, "obtained");
    return seeds(size, 0).flatMap((place) =>
      respond(panel, planSession(PAPER, place), drawRater(unpiloted.model, random), `p${place}`),
    );
  });
  const obtained = obtainedWidths(studies, ({ from, to, level }) => inRange.has(`${from} at ${level} → ${to}`));
  if (!compare("The model's own raters, no pilot", [unpiloted], size, obtained)) process.exitCode = 1;
}

for (const { name, ...world } of WORLDS) {
  const piloted = seeds(PILOTS, STUDIES + 1).map((seed) =>
    rehearseFromPilot(outsideStudy({ ...world, participants: PILOT_SIZE, seed }), measures, {
      largest: 24,
      studies: 25,
      seed,
    }),
  );
  for (const participants of SIZES) {
    const obtained = obtainedWidths(
      seeds(STUDIES, 1).map((seed) => outsideStudy({ ...world, participants, seed })),
      isTrulyInRange,
    );
    if (!compare(`Other raters (${name}), pilots of ${PILOT_SIZE}`, piloted, participants, obtained))
      process.exitCode = 1;
    compare(`Other raters (${name}), no pilot, for comparison`, [unpiloted], participants, obtained);
  }
}
