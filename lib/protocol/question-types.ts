interface Asked {
  id: string;
  label: string;
  required: boolean;
  showIf?: { question: string; answers: string[] };
}

export interface QuestionOptions {
  /** What is stored. */
  options: string[];
  /** What is shown in their place, to someone who reads another language. */
  optionLabels?: string[];
}

/** One that takes one answer. */
export type SingleQuestion =
  (Asked & QuestionOptions & { kind: "choice" }) | (Asked & { kind: "text" }) | (Asked & { kind: "number" });

export type GridQuestion = Asked & QuestionOptions & { kind: "grid"; items: { id: string; label: string }[] };

export type Question = SingleQuestion | GridQuestion;

/** Keyed by the ids of single questions. A skipped question is left out. */
export type Answers = Record<string, string | number>;
