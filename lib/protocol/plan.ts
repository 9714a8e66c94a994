import { itemAt } from "@/lib/arrays";
import { randomStream } from "@/lib/maths/random";
import type { Protocol } from "./schema";
import { ANNOUNCED_SLOT, benchmarkSlot, practiceSlot } from "./slots";
import { insertApart, isSameItem, orderTestTrials, type TestTrial } from "./test-trials";
import { INSTRUCTED_OPTIONS, type PlannedTrial } from "./trial";
import type { TrialDesign } from "./trial-design";

/** Repeats come last and repeat the earliest trials, so that they are far apart and as balanced as those are. */
function withRepeats(originals: readonly TestTrial[], repeats: number): (TestTrial & { repeat?: true })[] {
  const trials: (TestTrial & { repeat?: true })[] = [...originals];
  const unrepeated = [...originals];
  for (let count = 0; count < repeats; count++) {
    const index = Math.max(
      0,
      unrepeated.findIndex((trial) => !isSameItem(trial, trials.at(-1))),
    );
    const original = itemAt(unrepeated.splice(index, 1), 0);
    insertApart(trials, { ...original, repeat: true }, trials.indexOf(original) + 1);
  }
  return trials;
}

function practiceTrials(design: TrialDesign, { practice, benchmark }: Protocol): PlannedTrial[] {
  return practice.map((_, index) => {
    const slot = practiceSlot(index);
    const announced = index === 0 && benchmark?.beforePractice ? [ANNOUNCED_SLOT] : [];
    const slots = design.addsBenchmark ? [benchmarkSlot(slot), slot] : [...announced, slot];
    return { kind: "practice", shown: slots.map((each) => ({ slot: each, condition: null })) };
  });
}

/** All that the holder of one place in the balanced design is shown, in order. */
export function planTrials(design: TrialDesign, protocol: Protocol, place: number): PlannedTrial[] {
  const tests = withRepeats(orderTestTrials(design, protocol, place), protocol.repeats);
  const random = randomStream(protocol.seed, `instructed ${place}`);
  const checks = Math.min(protocol.instructedAnswers, tests.length);
  const checked = new Set(
    Array.from({ length: checks }, (_, index) => Math.floor(((index + 0.5) * tests.length) / checks)),
  );
  const plan = practiceTrials(design, protocol);
  for (const [position, { shown, repeat }] of tests.entries()) {
    const group: PlannedTrial[] = [
      {
        kind: "test",
        shown,
        ...(repeat && { repeat }),
        ...(checked.has(position) && { instructed: 1 + Math.floor(random() * INSTRUCTED_OPTIONS) }),
      },
    ];
    if (protocol.benchmark && position % protocol.benchmark.every === 0) {
      group.unshift({ kind: "reference", shown: [{ slot: ANNOUNCED_SLOT, condition: null }] });
    }
    if (protocol.breakEvery && position > 0 && position % protocol.breakEvery === 0)
      itemAt(group, 0).breakBefore = true;
    plan.push(...group);
  }
  return plan;
}
