import type { z } from "zod";
import { EVERY_MEASURE } from "@/lib/replication/scenarios";
import type { Refuse } from "./check-groups";
import { checkFactors, checkGroups } from "./check-groups";
import { checkClearance } from "./clearance-schema";
import { ANNOUNCED_NAME, PRACTICE_NAME, RATINGS_COLUMN_NAMES } from "./columns";
import { refuseDuplicates } from "./fields";
import { checkQuestions } from "./questions";
import type { Protocol } from "./schema";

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

const FIXED_COLUMNS = [...RATINGS_COLUMN_NAMES, "typicalMeanError", ...EVERY_MEASURE.map(({ key }) => key)];
const LATER_COLUMNS = [
  "group",
  "language",
  "blockPosition",
  "familyDirection",
  "familyUnit",
  "scaleRanges",
  "intervalMethod",
];

/** The names that a factor cannot have. */
export function takenColumns({ scales }: Pick<Protocol, "scales">): Set<string> {
  return new Set([...FIXED_COLUMNS, ...LATER_COLUMNS, ...scales.map(({ id }) => id)]);
}

function checkScaleIds({ scales }: Protocol, refuse: Refuse): void {
  for (const [index, { id }] of scales.entries()) {
    if (FIXED_COLUMNS.includes(id)) refuse(["scales", index, "id"], `exports already have a column "${id}"`);
  }
}

/** The rules that span several fields of a protocol, under any method. */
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
  for (const [when, questions] of Object.entries(questionnaires))
    checkQuestions(questions, context, ["questionnaires", when]);
  checkClearance(protocol, context);
  checkConditions(protocol, refuse);
  checkScaleIds(protocol, refuse);
  refuseDuplicates(protocol.groups?.map(({ name }) => name) ?? [], context, (index) => ["groups", index, "name"]);
  checkGroups(protocol, refuse);
  checkFactors(protocol, takenColumns(protocol), refuse);
}
