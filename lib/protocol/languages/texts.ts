import { blindClearance } from "../clearance-schema";
import type { Question } from "../questions";
import type { Scale } from "../scales";
import type { Protocol } from "../schema";
import { VIDEO_WORDS } from "../video-words";
import { hasVideo } from "../videos";
import type { Wording } from "./schema";

/** One thing that a participant can read. */
export interface ProtocolWording {
  /** Its name among a language's translations. */
  key: string;
  /** What a researcher calls it. */
  title: string;
  original: Wording;
  /** The setting that takes its translation. */
  shownAt: string;
  kind: "page" | "scale" | "question" | "phrase";
}

/** The study's title is no part of the protocol, but its translations are. */
export const TITLE_KEY = "title";

function page(at: string, title: string, original = ""): ProtocolWording {
  return { key: at.replaceAll(".", "/"), title, original, shownAt: at, kind: "page" };
}

function ofScale(scale: Scale, index: number): ProtocolWording[] {
  const part = (field: string, title: string, original: Wording): ProtocolWording => ({
    key: `scales/${scale.id}/${field}`,
    title: `The ${title} of the scale “${scale.name}”`,
    original,
    shownAt: `scales.${index}.${field}`,
    kind: "scale",
  });
  return [
    part("name", "name", scale.name),
    part("question", "question", scale.question),
    ...(scale.kind === "slider"
      ? [part("low", "label at 0", scale.low), part("high", "label at 100", scale.high)]
      : [part("labels", "labels", scale.labels)]),
  ];
}

function ofQuestion(question: Question, when: string, at: string): ProtocolWording[] {
  const part = (field: string, title: string, original: Wording, shownAs = field): ProtocolWording => ({
    key: `${when}/${question.id}/${field}`,
    title: `The ${title} of the question “${question.id}”`,
    original,
    shownAt: `${at}.${shownAs}`,
    kind: "question",
  });
  return [
    part("label", "wording", question.label),
    // The options themselves stay, since they are what is stored.
    ...("options" in question ? [part("options", "options", question.options, "optionLabels")] : []),
    ...(question.kind === "grid" ? question.items : []).map(({ id, label }, index) =>
      part(`items/${id}`, `item “${id}”`, label, `items.${index}.label`),
    ),
  ];
}

/** Every text of a protocol that can reach a participant. A new one is translatable once it is listed here. */
export function listWordings(protocol: Protocol): ProtocolWording[] {
  const { pages, groups = [], blocks, scales, questionnaires, words } = protocol;
  const { eligibility, comprehension } = blindClearance(protocol);
  const ofQuestions = (when: string, at: string, questions: readonly Question[] = []): ProtocolWording[] =>
    questions.flatMap((question, index) => ofQuestion(question, when, `${at}.${index}`));
  // A study without video gains no translations, and so keeps its hash.
  const unused = hasVideo(protocol) ? {} : VIDEO_WORDS;
  const phrases = Object.entries(words).filter(([name]) => !(name in unused));
  const all = [
    page("pages.consent", "The consent page", pages.consent),
    page("pages.instructions", "The instructions", pages.instructions),
    ...groups.map(({ name, instructions }, index) =>
      page(`groups.${index}.instructions`, `The instructions of the group “${name}”`, instructions),
    ),
    ...(blocks?.pages ?? []).map(({ value, text }, index) =>
      page(`blocks.pages.${index}.text`, `The page before the block “${value}”`, text),
    ),
    page("pages.debrief", "The debrief", pages.debrief),
    ...scales.flatMap(ofScale),
    ...ofQuestions("eligibility", "eligibility", eligibility),
    ...ofQuestions("before", "questionnaires.before", questionnaires.before),
    ...ofQuestions("comprehension", "comprehension.questions", comprehension),
    ...ofQuestions("after", "questionnaires.after", questionnaires.after),
    ...phrases.map(
      ([name, original]): ProtocolWording => ({
        key: `words/${name}`,
        title: `The phrase “${name}”`,
        original,
        shownAt: `words.${name}`,
        kind: "phrase",
      }),
    ),
  ];
  return all.filter(({ original }) => Array.isArray(original) || original.trim() !== "");
}
