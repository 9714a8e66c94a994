// The package's `ghostlap/analysis`. All that is exported here is kept from one release to the next.

export type { ChoicesAnalysis, FileOptions, RatingsAnalysis } from "./analyse-file";
export { bradleyTerry, type Comparison, type PairScore } from "./choices/bradley-terry";
export { type DetectionTrial, detectionThresholds } from "./choices/detection";
export type { Inference, InferenceOptions, Observation } from "./inference/types";
export { analyse, analyseFile, type FactorialRating, infer } from "./library";
export { type RatingScale, SEVEN_POINT_SCALE } from "./scale";
export type { AnalysisOptions, FamilyResult, Rating } from "./types";
