import type { RatingScale as Range } from "@/lib/analysis/scale";
import { groupBy, itemAt } from "@/lib/arrays";
import { listFamilies } from "@/lib/design/families";
import { InputError, isInputError } from "@/lib/input-error";
import { type Random, randomStream } from "@/lib/maths/random";
import { mean, median } from "@/lib/maths/summary";
import { methodOf } from "@/lib/methods";
import type { Response } from "@/lib/methods/analysis";
import { planSession } from "@/lib/methods/plan";
import { groupAt } from "@/lib/protocol/groups";
import { rangeOf } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";
import type { PlannedTrial } from "@/lib/protocol/trial";
import { type ClipSource, isVideo } from "@/lib/protocol/video-clip";
import { measureVideo } from "@/lib/protocol/video-log";
import { driveKey } from "@/lib/replication/drives/true-drive";
import type { Measures } from "@/lib/replication/measures/measures";
import { createSimulator, type Loader, noFiles } from "@/lib/replication/simulate";
import type { AnswerGroup } from "./answers";
import { ANSWER_KINDS, type AnswerKind, type Estimate, findingsOf } from "./estimates";
import { type ClipMeasures, conditionsWithSlots, type FittedModel, fitModel, modelQualities } from "./model";
import { rehearsalNotes } from "./notes";
import { checkComparedPair, type PairSpread, pairSpreadOf } from "./pair-spread";
import { type Pilot, pilotQualities, withPilot } from "./pilot";
import { drawRater } from "./rater";
import { respond } from "./responses";
import { type RehearsalSettings, rehearsedScale } from "./settings";
import { type Suggestion, suggestLevels } from "./suggest";
import { type TrackCost, trackCost } from "./track-cost";
import { trueFindings } from "./truth";
import { summariseWidths } from "./widths";

export interface Rehearsal {
  simulated: true;
  method: string;
  scale: Range & { id: string };
  studies: number;
  seed: number;
  sizes: number[];
  model: FittedModel;
  pilot: Pilot | null;
  groups: AnswerGroup[];
  /** Only after a pilot. */
  suggestions: Suggestion[];
  notes: string[];
  /** Only for an adaptive protocol. */
  cost?: TrackCost;
  /** Only if the settings name a pair. */
  spread?: PairSpread | null;
}

export interface RehearsalInput {
  protocol: Protocol;
  settings: RehearsalSettings;
  pilot?: Pilot | null;
}

type OnProgress = (done: number, total: number) => void;

const SIZES = [6, 10, 16, 24, 40, 64, 100, 160, 250, 400, 640];
const MOST_EQUIVALENTS = 5000;

const sizesUpTo = (largest: number): number[] => [...SIZES.filter((size) => size < largest), largest];
const keyOf = ({ kind, name }: Estimate): string => `${kind} ${name}`;

function summarise(
  kind: AnswerKind,
  truth: Estimate[],
  sizes: number[],
  found: Map<string, Estimate>[][],
): AnswerGroup {
  const widthIn = (study: Map<string, Estimate>, answer: Estimate): number =>
    study.get(keyOf(answer))?.width ?? Infinity;
  const atEachSize = <Result>(describe: (size: number, studies: Map<string, Estimate>[]) => Result): Result[] =>
    sizes.map((size, index) => describe(size, itemAt(found, index)));
  const answerable = truth.filter(({ value }) => value !== null);
  const typicalIn = (study: Map<string, Estimate>): number => median(answerable.map((each) => widthIn(study, each)));
  return {
    kind,
    typical: answerable.length > 0 ? atEachSize((size, studies) => summariseWidths(size, studies.map(typicalIn))) : [],
    answers: truth.map((answer) => ({
      name: answer.name,
      expected: answer.value,
      reason: answer.reason,
      sizes: atEachSize((size, studies) => {
        const widths = studies.map((study) => widthIn(study, answer));
        return {
          ...summariseWidths(size, widths),
          outside: mean(studies.map((study) => Number((study.get(keyOf(answer))?.value ?? null) === null))),
          open: mean(widths.map((width) => Number(width === Infinity))),
        };
      }),
    })),
  };
}

/** Tracks are slow to simulate, so an adaptive study's raters are drawn, with replacement, from one large panel. */
function drawnFrom(protocol: Protocol, panel: readonly Response[][], people: number, random: Random): Response[][] {
  const byGroup = groupBy(panel.entries(), ([place]) => groupAt(protocol, place));
  return Array.from({ length: people }, (_, place) => {
    const peers = byGroup.get(groupAt(protocol, place)) ?? [];
    const [, responses] = itemAt(peers, Math.floor(random() * peers.length));
    return responses.map((response) => ({ ...response, participant: `p${place}` }));
  });
}

/** Has simulated raters take the protocol many times. A smaller study is the first raters of a larger one. */
export function rehearseMeasured(input: RehearsalInput, measures: ClipMeasures, onStudy?: () => void): Rehearsal {
  const { protocol, settings, pilot = null } = input;
  const { seed, studies, largest } = settings;
  const scale = rehearsedScale(protocol, settings.scale);
  const fitted = fitModel(protocol, measures, settings.model);
  const model = pilot ? withPilot(fitted, pilot) : fitted;
  const modelled = modelQualities(protocol, measures, fitted);
  const plans: PlannedTrial[][] = [];
  const panel = (purpose: string, people: number): Response[][] => {
    const random = randomStream(seed, `rehearsal ${purpose}`);
    const qualities = pilot ? pilotQualities(protocol, pilot, modelled, random) : modelled;
    return Array.from({ length: people }, (_, place) => {
      plans[place] ??= planSession(protocol, place);
      const responses = respond({ protocol, scale, qualities }, plans[place], drawRater(model, random), `p${place}`);
      const group = groupAt(protocol, place)?.name;
      return group === undefined ? responses : responses.map((response) => ({ ...response, group }));
    });
  };

  let everybody: Response[][] = [];
  const truth = trueFindings(protocol, scale, (people) => {
    everybody = panel("truth", people);
    return everybody.flat();
  });
  const sizes = sizesUpTo(largest);
  const found = sizes.map((): Map<string, Estimate>[] => []);
  for (let study = 0; study < studies; study++) {
    const people = protocol.adaptive
      ? drawnFrom(protocol, everybody, largest, randomStream(seed, `rehearsal study ${study}`))
      : panel(`study ${study}`, largest);
    for (const [index, size] of sizes.entries()) {
      const { estimates } = findingsOf(protocol, scale, people.slice(0, size).flat(), seed + study);
      itemAt(found, index).push(new Map(estimates.map((estimate) => [keyOf(estimate), estimate])));
      onStudy?.();
    }
  }

  const groups = ANSWER_KINDS.flatMap((kind) => {
    const own = truth.estimates.filter((estimate) => estimate.kind === kind);
    return own.length > 0 ? summarise(kind, own, sizes, found) : [];
  });
  const range = methodOf(protocol).analysis.levels?.range ?? rangeOf(scale);
  const piloted = new Set(pilot?.conditions.map(({ name }) => name));
  const pilotedFamilies = truth.families.filter(({ family }) =>
    protocol.conditions.every((condition) => condition.family !== family || piloted.has(condition.name)),
  );
  const forCost = randomStream(seed, "rehearsal cost");
  const cost = trackCost(protocol, pilot ? pilotQualities(protocol, pilot, modelled, forCost) : modelled, () =>
    drawRater(model, forCost),
  );
  return {
    simulated: true,
    method: protocol.method,
    scale: { id: scale.id, min: range.min, max: range.max },
    studies,
    seed,
    sizes,
    model,
    pilot,
    groups,
    suggestions: suggestLevels(protocol, pilotedFamilies, range),
    notes: rehearsalNotes(protocol, groups, pilot),
    ...(cost && { cost }),
    ...(settings.pair && { spread: pairSpreadOf(protocol, everybody, settings.pair) }),
  };
}

/** Runs each condition's clips, those of one drive together, so that it is computed once. */
export async function measureClips(protocol: Protocol, loader?: Loader, onClip?: () => void): Promise<ClipMeasures> {
  const clips = conditionsWithSlots(protocol).flatMap(({ name, slots, clips }) =>
    clips.map((recipe, clip) => ({ name, slot: itemAt(slots, clip), recipe })),
  );
  const simulator = createSimulator(loader);
  const keyOf = (clip: ClipSource): string => (isVideo(clip) ? "" : driveKey(clip));
  const measure = async (clip: ClipSource): Promise<Measures> =>
    isVideo(clip) ? (await measureVideo(clip, loader ?? noFiles)).measures : simulator.measure(clip);
  const measures = new Map<string, Measures>();
  for (const { name, slot, recipe } of [...groupBy(clips, ({ recipe }) => keyOf(recipe)).values()].flat()) {
    try {
      measures.set(slot, await measure(recipe));
    } catch (error) {
      throw isInputError(error) ? new InputError(`the clip for "${name}" cannot be made: ${error.message}`) : error;
    }
    onClip?.();
  }
  return measures;
}

export async function rehearse(
  input: RehearsalInput,
  { loader, onProgress }: { loader?: Loader; onProgress?: OnProgress } = {},
): Promise<Rehearsal> {
  const { protocol, settings } = input;
  if (settings.pair) checkComparedPair(protocol, settings.pair);
  const families = listFamilies(protocol);
  const equivalents = (families.length - 1) * families.flatMap(({ members }) => members).length;
  if (equivalents > MOST_EQUIVALENTS) {
    throw new InputError(
      `these families make ${equivalents} equivalents, over the limit of ${MOST_EQUIVALENTS} for a rehearsal`,
    );
  }
  const clips = protocol.conditions.flatMap((condition) => condition.clips).length;
  const total = clips + settings.studies * sizesUpTo(settings.largest).length;
  let done = 0;
  const step = (): void => onProgress?.(++done, total);
  return rehearseMeasured(input, await measureClips(protocol, loader, step), step);
}
