import { PAPER_SCALES, type Scale } from "@/lib/protocol/scales";

/** The paper's scales, for clips whose path is not the benchmark's, so that raters cannot be asked to compare the two. */
export function withAccuracyQuestion(question: string): Scale[] {
  return PAPER_SCALES.map((scale) => (scale.id === "accuracy" ? { ...scale, question } : scale));
}
