import { counted, NO_ANSWER_WORDS } from "@/lib/analysis/wording";
import { methodOf } from "@/lib/methods";
import type { AnswerGroup, RehearsedAnswer } from "./answers";
import type { AnswerKind } from "./estimates";
import type { Rehearsal } from "./rehearse";
import type { Precision } from "./settings";
import { participantsNeeded, type Width } from "./widths";

/** For half of all studies to reach the precision, and for four in five. Null is more than the largest tried. */
export interface Needed {
  half: number | null;
  fourInFive: number | null;
}

export interface ReportGroup extends AnswerGroup {
  title: string;
  /** Of its widths. */
  unit: string;
  wanted: number;
  needed: Needed | null;
  answers: (RehearsedAnswer & { needed: Needed | null })[];
}

/** A rehearsal held against a wanted precision, which can change without running it again. */
export interface Report extends Rehearsal {
  groups: ReportGroup[];
}

function describe(kind: AnswerKind, rehearsal: Rehearsal, precision: Precision) {
  const { levels, scores } = methodOf(rehearsal).analysis;
  const level = { unit: "%", wanted: precision.levelPercent };
  if (kind === "equivalent") return { title: "Equivalent levels", ...level };
  if (kind === "threshold" && levels) return { title: levels.thresholdTitle, ...level };
  const { title, unit, usualPrecision } = scores(rehearsal.scale);
  return { title, unit, wanted: precision.score ?? usualPrecision };
}

export function reportOn(rehearsal: Rehearsal, precision: Precision): Report {
  const groups = rehearsal.groups.map((group) => {
    const described = describe(group.kind, rehearsal, precision);
    const neededFor = (sizes: readonly Width[]): Needed => ({
      half: participantsNeeded(sizes, "median", described.wanted),
      fourInFive: participantsNeeded(sizes, "unlucky", described.wanted),
    });
    return {
      ...group,
      ...described,
      needed: group.typical.length > 0 ? neededFor(group.typical) : null,
      answers: group.answers.map((each) => ({
        ...each,
        needed: each.expected === null ? null : neededFor(each.sizes),
      })),
    };
  });
  return { ...rehearsal, groups };
}

const figureText = (value: number, digits = 2): string => String(Number(value.toPrecision(digits)));
export const percentText = (share: number): string => `${Math.round(100 * share)}%`;

export function widthText(width: number | null, unit: string): string {
  return width === null ? "open" : `±${figureText(width)}${unit === "%" ? unit : ""}`;
}

export function wantedText({ wanted, unit }: ReportGroup): string {
  return `±${wanted}${unit === "%" ? "" : " "}${unit}`;
}

export function expectedText({ expected, reason }: RehearsedAnswer): string {
  return expected === null ? (reason ? NO_ANSWER_WORDS[reason] : "none") : figureText(expected, 3);
}

export function neededText(needed: Needed | null, which: keyof Needed, { sizes }: Rehearsal): string {
  return needed ? String(needed[which] ?? `over ${sizes.at(-1)}`) : "–";
}

export function verdict(group: ReportGroup, rehearsal: Rehearsal): string {
  if (!group.needed) return "None of these can be answered from this design, however many take part.";
  const [half, most] = [neededText(group.needed, "half", rehearsal), neededText(group.needed, "fourInFive", rehearsal)];
  const answered = group.answers.filter(({ expected }) => expected !== null).length;
  const beyond = group.answers.length - answered;
  const rest = beyond > 0 ? ` The other ${beyond} cannot be read from the tested levels.` : "";
  const which = answered === 1 ? "this answer" : `the median of these ${answered} answers`;
  return `For ${which} to be within ${wantedText(group)}, you need ${half} participants for an even chance, and ${most} for four chances in five.${rest}`;
}

export function basisText({ model, pilot, studies, scale }: Rehearsal): string {
  const raters = `bias ${figureText(model.biasPercent)}% and noise ${figureText(model.noisePercent)}% of the scale, ${figureText(model.carelessPercent)}% careless`;
  const curves = pilot
    ? `a pilot of ${counted(pilot.participants, "participant")}`
    : `the model, with midpoint ${figureText(model.midpoint)} m and steepness ${figureText(model.steepness)}`;
  return `${studies} simulated studies of each size, on the scale ${scale.id}, from ${curves}${pilot && !pilot.spreads ? "" : `; ${raters}`}.`;
}
