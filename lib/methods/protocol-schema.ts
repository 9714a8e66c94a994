import { z } from "zod";
import { TRIALS_LIMIT } from "@/lib/limits";
import type { Refuse } from "@/lib/protocol/check-groups";
import { checkConsistency } from "@/lib/protocol/consistency";
import { firstPlaces } from "@/lib/protocol/groups";
import { type Protocol, protocolFields } from "@/lib/protocol/schema";
import { METHOD_NAMES, METHODS, methodOf, USUAL_METHOD } from ".";
import { checkAdaptive } from "./adaptive/check";
import { consentFor, DEFAULT_PAGES, instructionsFor, wordsFittedToMethod } from "./instructions";
import { countTestTrials, mostRepeats, trialsInBlocks } from "./plan";
import { checkVideoBenchmarks, withVideoBenchmarks } from "./video-benchmarks";

const methodSchema = z
  .enum(METHOD_NAMES)
  .default(USUAL_METHOD.name)
  .describe(METHODS.map(({ name, words }) => `${name}: ${words.description}`).join(" "));

const ANNOUNCING = METHODS.flatMap(({ name, announcesBenchmark }) => (announcesBenchmark ? name : [])).join(" or ");

function checkMethod(protocol: Protocol, refuse: Refuse): void {
  const { name, scales, presentation, announcesBenchmark, check } = methodOf(protocol);
  check?.(protocol, refuse);
  checkVideoBenchmarks(protocol, refuse);
  for (const [index, scale] of protocol.scales.entries()) {
    if (!scales.fits(scale)) refuse(["scales", index], `the ${name} method needs ${scales.needs}`);
  }
  if (presentation.feedback === "none" && protocol.continuous !== "off")
    refuse(["continuous"], `must be off for the ${name} method`);
  if (!announcesBenchmark && protocol.benchmark)
    refuse(["benchmark"], `only the ${ANNOUNCING} method announces a benchmark`);
  if (!checkAdaptive(protocol, refuse) || protocol.conditions.length === 0) return;
  const trials = countTestTrials(protocol);
  const thin = firstPlaces(protocol).findIndex((place) => trialsInBlocks(protocol, place).includes(0));
  if (thin >= 0 && protocol.groups?.[thin]?.conditions?.length !== 0) {
    const at = protocol.blocks ? ["blocks"] : protocol.groups ? ["groups", thin] : ["conditions"];
    refuse(at, `the ${name} method needs two conditions to compare${protocol.blocks ? " in each block" : ""}`);
  } else if (thin < 0 && protocol.repeats > mostRepeats(protocol))
    refuse(["repeats"], `there are only ${mostRepeats(protocol)} trials to repeat`);
  if (trials > TRIALS_LIMIT)
    refuse(["conditions"], `this makes ${trials} trials a session, over the limit of ${TRIALS_LIMIT}`);
}

/** The rules that span several fields. */
export function checkProtocol(protocol: Protocol, context: z.RefinementCtx): void {
  checkConsistency(protocol, context);
  checkMethod(protocol, (path, message) => context.addIssue({ code: "custom", path, message }));
}

/** The default instructions would mislead under any design but the one that they were written for. */
function withFittingInstructions(protocol: Protocol): Protocol {
  const { pages, words } = protocol;
  if (pages.instructions !== DEFAULT_PAGES.instructions || !METHOD_NAMES.includes(protocol.method)) return protocol;
  const instructions = instructionsFor(protocol);
  // A stored protocol that still has the default has that design, and must come back unchanged.
  if (instructions === pages.instructions) return protocol;
  return { ...protocol, pages: { ...pages, instructions }, words: wordsFittedToMethod(words, methodOf(protocol)) };
}

/** The usual consent page does not say that driving is recorded. */
function withFittingConsent(protocol: Protocol): Protocol {
  const { pages, method } = protocol;
  if (pages.consent !== DEFAULT_PAGES.consent || !METHOD_NAMES.includes(method)) return protocol;
  return { ...protocol, pages: { ...pages, consent: consentFor(protocol) } };
}

/** Parsing writes out every default, which is what freezing a protocol needs. */
export const protocolSchema = protocolFields(methodSchema, DEFAULT_PAGES.instructions)
  .overwrite(withFittingInstructions)
  .overwrite(withFittingConsent)
  .overwrite((protocol) => (METHOD_NAMES.includes(protocol.method) ? withVideoBenchmarks(protocol) : protocol))
  .superRefine(checkProtocol, { when: (payload) => payload.issues.length === 0 });
