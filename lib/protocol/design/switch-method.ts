import { itemAt } from "@/lib/arrays";
import type { Scale } from "../scales";
import type { Method, Protocol } from "../schema";
import { withInstructionsInStep, withMethod } from "./method";
import { asksForChoice, USUAL_SCALES } from "./ready-scales";
import { sameSettings } from "./settings";
import { typicalClip } from "./special-conditions";

const hasOwnScales = ({ scales, method }: Protocol): boolean => !sameSettings(scales, USUAL_SCALES[method]);

/** A pair's question asks for the better clip and detection's for the disturbed one, so the question cannot stay. */
function asChoiceFor(method: Method, from: Protocol): Scale[] {
  const [old, usual] = [itemAt(USUAL_SCALES[from.method], 0), itemAt(USUAL_SCALES[method], 0)];
  const isFree = from.scales.every(({ id }) => id !== usual.id);
  return from.scales.map((scale) => ({
    ...scale,
    id: scale.id === old.id && isFree ? usual.id : scale.id,
    name: scale.name === old.name ? usual.name : scale.name,
    question: usual.question,
  }));
}

function scalesFor(method: Method, designs: readonly Protocol[]): Scale[] {
  const alike = designs.findLast((design) => asksForChoice(design.method) === asksForChoice(method));
  if (!alike || !hasOwnScales(alike)) return USUAL_SCALES[method];
  if (!asksForChoice(method) || alike.method === method) return alike.scales;
  const same = designs.findLast((design) => design.method === method);
  return asChoiceFor(method, alike).map((scale, index) => ({
    ...scale,
    question: same?.scales[index]?.question ?? scale.question,
  }));
}

/**
 * Switches the method as `withMethod` does, and brings back what the researcher had set under it. `left` holds the
 * design as it was on leaving each earlier method, latest last.
 */
export function switchMethod(protocol: Protocol, method: Method, left: readonly Protocol[]): Protocol {
  if (method === protocol.method) return protocol;
  const designs = [...left, protocol];
  const switched = withMethod(protocol, method);
  const same = designs.findLast((design) => design.method === method);
  const rated = designs.findLast((design) => !asksForChoice(design.method));
  // A benchmark from before the clips were changed would be of another length or track.
  const benchmark =
    same?.benchmark && switched.benchmark && !sameSettings(typicalClip(same), typicalClip(protocol))
      ? { ...same.benchmark, recipe: switched.benchmark.recipe }
      : (same ?? switched).benchmark;
  // What `withMethod` adds is made from the conditions, so a study that has none yet gets nothing.
  const unadded = protocol.conditions.length === 0 && { conditions: [], benchmark: same?.benchmark ?? null };
  return withInstructionsInStep(switched, {
    ...switched,
    scales: scalesFor(method, designs),
    continuous: asksForChoice(method) ? switched.continuous : (rated ?? switched).continuous,
    pairsShown: (same ?? switched).pairsShown,
    benchmark,
    ...unadded,
  });
}

/** The researcher's own scales, or their own questions, that a switch of method could not keep. */
export function scalesSetAside(protocol: Protocol, left: readonly Protocol[]): Scale[] {
  const isUsual = (scale: Scale, { method }: Protocol): boolean =>
    USUAL_SCALES[method].some((usual) =>
      asksForChoice(method) && asksForChoice(protocol.method)
        ? usual.question === scale.question
        : sameSettings(usual, scale),
    );
  const isCarried = ({ method }: Protocol): boolean =>
    method === protocol.method || !(asksForChoice(method) || asksForChoice(protocol.method));
  const last = left.findLast((design) => !isCarried(design) && hasOwnScales(design));
  return last?.scales.filter((scale) => !isUsual(scale, last)) ?? [];
}
