import type { z } from "zod";
import { TRIALS_LIMIT } from "@/lib/limits";
import { EVERY_MEASURE } from "@/lib/replication/scenarios";
import { ANNOUNCED_NAME, PRACTICE_NAME, RATINGS_COLUMN_NAMES } from "./columns";
import { refuseDuplicates } from "./fields";
import type { Protocol } from "./schema";
import { countTestTrials } from "./test-trials";

type Refuse = (path: PropertyKey[], message: string) => void;

function checkConditions({ conditions }: Protocol, refuse: Refuse): void {
  for (const [index, { name, family, level, clips, clipsShown }] of conditions.entries()) {
    if (name === PRACTICE_NAME || name === ANNOUNCED_NAME)
      refuse(["conditions", index, "name"], "this name is reserved");
    if ((family === null) !== (level === null))
      refuse(["conditions", index], "give both a family and a level, or neither");
    if (clipsShown !== null && clipsShown > clips.length) {
      refuse(["conditions", index, "clipsShown"], `the condition has only ${clips.length} clips`);
    }
  }
}

function checkMethod(protocol: Protocol, refuse: Refuse): void {
  const { method } = protocol;
  const asksForChoice = method === "pair" || method === "detection";
  const takenNames = new Set<string>([
    ...RATINGS_COLUMN_NAMES,
    "typicalMeanError",
    ...EVERY_MEASURE.map(({ key }) => key),
  ]);
  for (const [index, scale] of protocol.scales.entries()) {
    if (takenNames.has(scale.id)) refuse(["scales", index, "id"], `exports already have a column "${scale.id}"`);
    if ((scale.kind === "choice") !== asksForChoice) {
      refuse(["scales", index], `the ${method} method needs ${asksForChoice ? "choices" : "labels or sliders"}`);
    }
  }
  if (asksForChoice && protocol.continuous !== "off") refuse(["continuous"], `must be off for the ${method} method`);
  if (method !== "single" && protocol.benchmark) refuse(["benchmark"], "only the single method announces a benchmark");
  if (protocol.conditions.length === 0) return;
  const trials = countTestTrials(protocol);
  if (trials === 0) refuse(["conditions"], "the pair method needs two conditions to compare");
  else if (protocol.repeats > trials) refuse(["repeats"], `there are only ${trials} trials to repeat`);
  if (trials > TRIALS_LIMIT)
    refuse(["conditions"], `this makes ${trials} trials a session, over the limit of ${TRIALS_LIMIT}`);
}

/** The rules that span several fields of a protocol. */
export function checkConsistency(protocol: Protocol, context: z.RefinementCtx): void {
  const refuse: Refuse = (path, message) => context.addIssue({ code: "custom", path, message });
  const { conditions, families, scales, questionnaires } = protocol;
  refuseDuplicates(
    conditions.map(({ name }) => name),
    context,
    (index) => ["conditions", index, "name"],
  );
  refuseDuplicates(
    families.map(({ name }) => name),
    context,
    (index) => ["families", index, "name"],
  );
  refuseDuplicates(
    scales.map(({ id }) => id),
    context,
    (index) => ["scales", index, "id"],
  );
  for (const [when, questions] of Object.entries(questionnaires)) {
    refuseDuplicates(
      questions.map(({ id }) => id),
      context,
      (index) => ["questionnaires", when, index, "id"],
    );
  }
  checkConditions(protocol, refuse);
  checkMethod(protocol, refuse);
}
