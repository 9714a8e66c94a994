interface Asked {
  id: string;
  label: string;
  required: boolean;
  showIf?: { question: string; answers: string[] };
}

/** One that takes one answer. */
export type SingleQuestion =
  (Asked & { kind: "choice"; options: string[] }) | (Asked & { kind: "text" }) | (Asked & { kind: "number" });

export type GridQuestion = Asked & { kind: "grid"; options: string[]; items: { id: string; label: string }[] };

export type Question = SingleQuestion | GridQuestion;

/** Keyed by the ids of single questions. A skipped question is left out. */
export type Answers = Record<string, string | number>;
