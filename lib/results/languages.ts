import { groupBy } from "@/lib/arrays";
import { findGaps, toTranslate } from "@/lib/protocol/languages/coverage";
import { inLanguage } from "@/lib/protocol/languages/in-language";
import { languageName, offeredLanguages } from "@/lib/protocol/languages/tags";
import type { Protocol } from "@/lib/protocol/schema";
import { isSameScale } from "./analysis-plan/pooling";
import { allOf, anyOf } from "./describe-settings";
import type { StoredSession, StoredVersion } from "./stored";
import type { AnswerCounts } from "./types";

// Languages are pooled. Results can be filtered and split by them, as by the answers to a question.

export const LANGUAGE_COLUMN = "language";

export function languageOf({ protocol }: StoredVersion, { language }: Pick<StoredSession, "language">): string {
  return language ?? protocol.language;
}

export function languagesOf(versions: readonly StoredVersion[]): string[] {
  return [...new Set(versions.toReversed().flatMap(({ protocol }) => offeredLanguages(protocol)))];
}

/** Empty for a study in one language. */
export function countLanguages(
  versions: readonly StoredVersion[],
  sessions: readonly { answers: Record<string, string> }[],
): AnswerCounts[] {
  const given = groupBy(sessions, ({ answers }) => answers[LANGUAGE_COLUMN]);
  const answers = languagesOf(versions).map((answer) => ({ answer, count: given.get(answer)?.length ?? 0 }));
  return answers.length > 1 ? [{ column: LANGUAGE_COLUMN, label: "Language", answers }] : [];
}

const named = (tags: readonly string[]): string[] => tags.map((tag) => languageName(tag));

/** For the methods paragraph, on one version. */
export function describeLanguages(protocol: Protocol): string[] {
  const { languages } = protocol;
  if (!languages) return [];
  const unchecked = languages.filter((language) =>
    toTranslate(protocol, language).some(
      ({ translation, freshness }) => translation?.shipped && freshness === "current",
    ),
  );
  return [
    languages.length > 1
      ? `Before consent, participants could choose ${anyOf(named(languages))}.`
      : `The study was shown in ${anyOf(named(languages))}.`,
    ...(unchecked.length > 0
      ? [`In ${allOf(named(unchecked))}, it used translations by a language model that no native speaker had checked.`]
      : []),
    ...findGaps(protocol).map(
      ({ languages: lacking, wordings }) =>
        `In ${lacking}, ${wordings} had no current translation, and the original was shown.`,
    ),
  ];
}

/** The languages in which pooled versions put the same scale in different words. */
function rewordedIn(versions: readonly StoredVersion[]): string[] {
  return languagesOf(versions).filter((language) => {
    const asked = versions
      .filter(({ protocol }) => offeredLanguages(protocol).includes(language))
      .flatMap(({ protocol }) => {
        const { scales } = inLanguage(protocol, language);
        return protocol.scales.map((original, index) => ({ original, shown: scales[index] ?? original }));
      });
    return asked.some((one) =>
      asked.some((other) => isSameScale(one.original, other.original) && !isSameScale(one.shown, other.shown)),
    );
  });
}

/** For the methods paragraph, on all the versions that were analysed. */
export function describePooledLanguages(
  versions: readonly StoredVersion[],
  questions: readonly AnswerCounts[],
): string[] {
  if (versions.every(({ protocol }) => !protocol.languages)) return [];
  const used =
    questions.find(({ column }) => column === LANGUAGE_COLUMN)?.answers.filter(({ count }) => count > 0) ?? [];
  const counts = allOf(used.map(({ answer, count }) => `${count} in ${languageName(answer)}`));
  const reworded = rewordedIn(versions);
  return [
    used.length > 0 &&
      `Those analysed took part as follows: ${counts}.${used.length > 1 ? " The languages were pooled." : ""}`,
    reworded.length > 0 &&
      `In ${allOf(named(reworded))}, the translation of a scale differed between the pooled versions.`,
  ].filter((sentence) => sentence !== false);
}
