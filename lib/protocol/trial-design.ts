import type { Condition, Protocol } from "./schema";
import type { PlannedTrial } from "./trial";

/** What a design orders: the indexes of the conditions that one trial shows. */
export type TrialItem = number[];

export interface TestTrial extends Pick<PlannedTrial, "shown" | "track" | "pending"> {
  item: TrialItem;
}

/** What a method's trials show, from which a session's plan is made. */
export interface TrialDesign {
  /** How many conditions a test trial compares. */
  conditionsPerTrial: 1 | 2;
  /** Whether a clip that has no other condition beside it comes with its own benchmark. */
  addsBenchmark: boolean;
  /** Whether the two clips change places between participants. Otherwise the benchmark is first. */
  swapsSides: boolean;
  /** Whether any trial shows this condition with no other. */
  showsAlone(condition: Condition): boolean;
  countTrials(protocol: Protocol): number;
  /** A round shows each of its items once, in a balanced order. */
  rounds(protocol: Protocol, place: number): TrialItem[][];
  /** In place of the usual order, which is each round in turn. `conditions` are those of the participant. */
  order?(protocol: Protocol, conditions: readonly number[], place: number): TestTrial[];
  /** How far a condition's pool of clips advances from one participant to the next. */
  poolStride(condition: Condition): number;
}

export function conditionsWhere(protocol: Protocol, wanted: (condition: Condition) => boolean): number[] {
  return protocol.conditions.flatMap((condition, index) => (wanted(condition) ? [index] : []));
}

const showingsOf = (condition: Condition): number => condition.clipsShown ?? condition.clips.length;

/** Whether participants see different clips of a family's level, in which case the analysis resamples clips too. */
export function rotatesClipsOfLevels({ conditions }: Protocol): boolean {
  return conditions.some((condition) => condition.family !== null && showingsOf(condition) < condition.clips.length);
}

/** One condition in each trial. A condition with several clips is in as many rounds. */
export function eachConditionAlone(sides: Pick<TrialDesign, "addsBenchmark" | "swapsSides">): TrialDesign {
  return {
    ...sides,
    conditionsPerTrial: 1,
    showsAlone: () => true,
    countTrials: ({ conditions }) => conditions.reduce((sum, condition) => sum + showingsOf(condition), 0),
    rounds: (protocol) =>
      Array.from({ length: Math.max(...protocol.conditions.map(showingsOf)) }, (_, round) =>
        conditionsWhere(protocol, (condition) => showingsOf(condition) > round).map((index) => [index]),
      ),
    // A pool advances by all that one person sees.
    poolStride: (condition) => (showingsOf(condition) === condition.clips.length ? 1 : showingsOf(condition)),
  };
}
