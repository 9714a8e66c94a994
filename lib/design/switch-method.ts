import { itemAt } from "@/lib/arrays";
import { methodOf } from "@/lib/methods";
import type { Scale } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";
import { asksAlike, hasOwnScales, keepsScales, takesFeedback, withInstructionsInStep, withMethod } from "./method";
import { sameSettings } from "./settings";
import { typicalClip } from "./special-conditions";

/** A pair's question asks for the better clip and detection's for the disturbed one, so the question cannot stay. */
function withQuestionOf(method: string, from: Protocol): Scale[] {
  const [old, usual] = [itemAt(methodOf(from).scales.usual, 0), itemAt(methodOf({ method }).scales.usual, 0)];
  const isFree = from.scales.every(({ id }) => id !== usual.id);
  return from.scales.map((scale) => ({
    ...scale,
    id: scale.id === old.id && isFree ? usual.id : scale.id,
    name: scale.name === old.name ? usual.name : scale.name,
    question: usual.question,
  }));
}

function scalesFor(method: string, designs: readonly Protocol[]): Scale[] {
  const alike = designs.findLast((design) => asksAlike(design, { method }));
  if (!alike || !hasOwnScales(alike)) return methodOf({ method }).scales.usual;
  if (keepsScales(alike, { method })) return alike.scales;
  const same = designs.findLast((design) => design.method === method);
  return withQuestionOf(method, alike).map((scale, index) => ({
    ...scale,
    question: same?.scales[index]?.question ?? scale.question,
  }));
}

const REMADE = ["conditions", "practice", "view"] as const;

/** A method can remake the clips for itself. Unless they have been edited since, they are put back. */
function asBeforeAdoption(protocol: Protocol, before: Protocol | undefined): Protocol {
  const adopted = before && methodOf(protocol).adopt?.(before);
  if (!before || !adopted) return protocol;
  const { conditions, practice, view } = REMADE.every((key) => sameSettings(adopted[key], protocol[key]))
    ? before
    : protocol;
  return { ...protocol, conditions, practice, view };
}

/**
 * Switches the method as `withMethod` does, and brings back what the researcher had set under it. `left` holds the
 * design as it was on leaving each earlier method, latest last.
 */
export function switchMethod(protocol: Protocol, method: string, left: readonly Protocol[]): Protocol {
  if (method === protocol.method) return protocol;
  const designs = [...left, protocol];
  const before = left.findLast((design) => design.method !== protocol.method);
  const switched = withMethod(asBeforeAdoption(protocol, before), method);
  const same = designs.findLast((design) => design.method === method);
  const rated = designs.findLast(takesFeedback);
  // A benchmark from before the clips were changed would be of another length or track.
  const benchmark =
    same?.benchmark && switched.benchmark && !sameSettings(typicalClip(same), typicalClip(switched))
      ? { ...same.benchmark, recipe: switched.benchmark.recipe }
      : (same ?? switched).benchmark;
  // What `withMethod` adds is made from the conditions, so a study that has none yet gets nothing.
  const unadded = protocol.conditions.length === 0 && { conditions: [], benchmark: same?.benchmark ?? null };
  return withInstructionsInStep(switched, {
    ...switched,
    scales: scalesFor(method, designs),
    continuous: takesFeedback(switched) ? (rated ?? switched).continuous : switched.continuous,
    pairsShown: (same ?? switched).pairsShown,
    ...(same?.adaptive && { adaptive: same.adaptive, repeats: 0 }),
    benchmark,
    ...unadded,
  });
}

/** The researcher's own scales, or their own questions, that a switch of method could not keep. */
export function scalesSetAside(protocol: Protocol, left: readonly Protocol[]): Scale[] {
  const isUsual = (scale: Scale, design: Protocol): boolean =>
    methodOf(design).scales.usual.some((usual) =>
      asksAlike(design, protocol) ? usual.question === scale.question : sameSettings(usual, scale),
    );
  const last = left.findLast((design) => !keepsScales(design, protocol) && hasOwnScales(design));
  return last?.scales.filter((scale) => !isUsual(scale, last)) ?? [];
}
