import type { NoAnswer } from "@/lib/maths/curve";
import type { AnswerKind } from "./estimates";
import type { Width } from "./widths";

export interface RehearsedAnswer {
  name: string;
  /** What a very large study would find, or why it would find nothing. */
  expected: number | null;
  reason: NoAnswer | null;
  /** `outside` is the share of studies with no estimate, and `open` the share with no closed interval. */
  sizes: (Width & { outside: number; open: number })[];
}

export interface AnswerGroup {
  kind: AnswerKind;
  /** Of each study's median over the answers that have an expected value. Empty if none has. */
  typical: Width[];
  answers: RehearsedAnswer[];
}
