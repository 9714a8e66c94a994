import { counted } from "@/lib/analysis/wording";
import { levelsOf, listFactors } from "@/lib/design/factors";
import { conditionsIn } from "@/lib/protocol/groups";
import type { Protocol } from "@/lib/protocol/schema";
import { GROUP_COLUMN } from "./assigned-groups";
import { allOf } from "./describe-settings";
import type { StudyResults } from "./types";

// The methods paragraph's sentences about groups and blocks.

export function describeArrangement(protocol: Protocol): string[] {
  const { groups, blocks, conditions } = protocol;
  const sentences: string[] = [];
  if (groups) {
    sentences.push(
      `Participants were assigned to ${counted(groups.length, "group")} by the server, in randomly permuted blocks of ${groups.length}, and were not told which; a place that was given up went to the same group.`,
    );
    for (const group of groups) {
      const own = conditionsIn(protocol, group).map((index) => `“${conditions[index]?.name}”`);
      const seen = own.length === conditions.length ? "every condition" : allOf(own);
      sentences.push(
        `The group “${group.name}” saw ${seen}${group.instructions === undefined ? "" : ", under instructions of its own"}.`,
      );
    }
  }
  const factor = blocks && listFactors(protocol).find(({ name }) => name === blocks.by);
  if (factor) {
    sentences.push(
      `Conditions were shown in blocks by ${factor.name} (${allOf(levelsOf(factor).map(String))}), and the order of the blocks was balanced between participants.`,
    );
  }
  return sentences;
}

export function describeGroupAnalysis({ questions = [], scales }: StudyResults): string[] {
  const sizes = questions.find(({ column }) => column === GROUP_COLUMN)?.answers;
  if (!sizes) return [];
  const tests = Object.values(scales).some(({ groupDifferences }) => groupDifferences);
  return [
    `Of those analysed, ${allOf(sizes.map(({ answer, count }) => `${count} ${count === 1 ? "was" : "were"} in “${answer}”`))}.`,
    ...(tests
      ? [
          "Differences between groups were tested with Welch's t test and Holm's correction, and raters were screened within their own group.",
        ]
      : []),
  ];
}
