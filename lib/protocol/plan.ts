import { itemAt } from "@/lib/arrays";
import { randomStream } from "@/lib/maths/random";
import { blocksAmong } from "./blocks";
import { conditionsAt, placeInGroup } from "./groups";
import type { Protocol } from "./schema";
import { ANNOUNCED_SLOT, benchmarkSlot, practiceSlot } from "./slots";
import { insertApart, isSameItem, orderTestTrials } from "./test-trials";
import { INSTRUCTED_OPTIONS, type PlannedTrial } from "./trial";
import type { TestTrial, TrialDesign } from "./trial-design";
import { williamsOrder, williamsOrderCount } from "./williams";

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

type OrderedTest = TestTrial & Pick<PlannedTrial, "repeat" | "block">;

/** Every order of the blocks is given out before the orders within them move on, so the two are fully crossed. */
function testsInBlocks(design: TrialDesign, protocol: Protocol, place: number): OrderedTest[] {
  const blocks = blocksAmong(protocol, conditionsAt(protocol, place));
  const turn = placeInGroup(protocol, place);
  const turnWithin = Math.floor(turn / williamsOrderCount(blocks.length));
  const repeatsBefore = (position: number): number => Math.floor((protocol.repeats * position) / blocks.length);
  return williamsOrder(blocks.length, turn).flatMap((index, position) => {
    const { value, conditions } = itemAt(blocks, index);
    const originals = orderTestTrials(design, { ...protocol, seed: protocol.seed + index }, conditions, turnWithin);
    const tests: OrderedTest[] = withRepeats(originals, repeatsBefore(position + 1) - repeatsBefore(position));
    if (value === null || blocks.length === 1) return tests;
    return tests.with(0, { ...itemAt(tests, 0), block: { number: position + 1, total: blocks.length, value } });
  });
}

/** All that the holder of one place in the balanced design is shown, in order. */
export function planTrials(design: TrialDesign, protocol: Protocol, place: number): PlannedTrial[] {
  const tests = testsInBlocks(design, protocol, place);
  const random = randomStream(protocol.seed, `instructed ${place}`);
  const checks = Math.min(protocol.instructedAnswers, tests.length);
  const checked = new Set(
    Array.from({ length: checks }, (_, index) => Math.floor(((index + 0.5) * tests.length) / checks)),
  );
  const plan = practiceTrials(design, protocol);
  for (const [position, { shown, repeat, block, track, pending }] of tests.entries()) {
    const batch: PlannedTrial[] = [
      {
        kind: "test",
        shown,
        ...(repeat && { repeat }),
        ...(track && { track }),
        ...(pending && { pending }),
        ...(checked.has(position) && { instructed: 1 + Math.floor(random() * INSTRUCTED_OPTIONS) }),
      },
    ];
    if (protocol.benchmark && position % protocol.benchmark.every === 0) {
      batch.unshift({ kind: "reference", shown: [{ slot: ANNOUNCED_SLOT, condition: null }] });
    }
    if (block) itemAt(batch, 0).block = block;
    else if (protocol.breakEvery && position > 0 && position % protocol.breakEvery === 0)
      itemAt(batch, 0).breakBefore = true;
    plan.push(...batch);
  }
  return plan;
}
