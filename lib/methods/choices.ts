import type { Scale } from "@/lib/protocol/scales";
import type { MethodScales } from "./method";

// What the methods that ask for one of two clips have in common.

export function choiceScales(title: string, asked: Pick<Scale, "id" | "name" | "question">): MethodScales {
  const scale: Scale = { kind: "choice", ...asked, labels: ["The first", "The second"] };
  return {
    asks: "choice",
    ownsQuestion: true,
    usual: [scale],
    ready: { [title]: scale },
    fits: ({ kind }) => kind === "choice",
    needs: "choices",
  };
}

/** 1 if the trial's condition was picked, and 0 if not. */
export function wasPicked(answer: number, side: number | null): number {
  return Number(answer === side);
}
