import type { Presentation } from "@/lib/protocol/blind";
import type { Refuse } from "@/lib/protocol/check-groups";
import type { Scale } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";
import type { TrialDesign } from "@/lib/protocol/trial-design";
import type { ClipSource } from "@/lib/protocol/video-clip";
import type { DrivingTask } from "@/lib/replication/driving/task";
import type { MethodAnalysis } from "./analysis";
import type { SimulatedAnswers } from "./simulated-answers";

export interface MethodScales {
  /** A researcher's own scales are carried between methods that ask for the same kind of answer. */
  asks: string;
  /** The question says which clip an answer counts for, so no other method can keep it. */
  ownsQuestion?: boolean;
  usual: Scale[];
  /** By title, those that the editor offers. */
  ready: Record<string, Scale>;
  fits(scale: Scale): boolean;
  /** Ends the sentence "The method needs…". */
  needs: string;
}

/** A column of ratings.csv that holds the answers on one scale. */
export interface AnswerColumn {
  /** Added to the scale's id. */
  suffix: string;
  /** Added to the scale's description in the codebook. */
  remark: string;
  cell(answer: number, side: number | null): number;
}

export const AS_ANSWERED: AnswerColumn[] = [{ suffix: "", remark: "", cell: (answer) => answer }];

interface MethodWords {
  /** For the editor. */
  title: string;
  description: string;
  /** The first paragraph of the usual instructions, and their last step. */
  opening: string;
  task: string;
  /** In place of the usual consent page. */
  consent?: string;
  /** Ends the methods paragraph's "each trial showed…". */
  shown: string;
}

/** How a method is run on ladders of levels. Its parts take the place of the method's own. */
interface AdaptiveForm extends Pick<Method, "trials" | "analysis"> {
  /** Whether a track's clip is set against a condition that stays fixed, and not against its own true drive. */
  hasStandards: boolean;
  /** `offer` is the editor's label for switching it on. */
  words: Pick<MethodWords, "title" | "description" | "shown"> & { offer: string };
}

/** All that is particular to one way of asking people. */
export interface Method {
  /** As protocols and exports write it. */
  name: string;
  trials: TrialDesign;
  presentation: Presentation;
  /** Whether a protocol may show an announced benchmark between its trials. */
  announcesBenchmark?: boolean;
  hasRightAnswers?: boolean;
  scales: MethodScales;
  /** The protocol's numbers that only this method reads. */
  settings?: { key: "pairsShown"; title: string; description: string }[];
  /** Fits a protocol that has just been switched to it. */
  adopt?(protocol: Protocol): Protocol;
  /** Refuses what only this method cannot run. */
  check?(protocol: Protocol, refuse: Refuse): void;
  /** Given where participants drive: what a clip asks of them, or nothing if it is only watched. */
  drivingIn?(clip: ClipSource): DrivingTask | undefined;
  adaptive?: AdaptiveForm;
  analysis: MethodAnalysis;
  columns: AnswerColumn[];
  simulated: SimulatedAnswers;
  words: MethodWords;
}
