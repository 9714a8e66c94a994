/** The fixed columns of ratings.csv, with their meaning. Each scale and each measure adds one more. */
export const RATINGS_COLUMNS = {
  participant: "The participant's pseudonym.",
  trial: "The trial's position in the session, from 0.",
  kind: "practice, reference (the announced benchmark), attention (an obvious clip) or test.",
  stimulus: "The condition's name; for a pair, the first condition's; in matching, that of the one that moves.",
  family: "The condition's family.",
  level: "The condition's level within its family.",
  role: "test, hidden-benchmark, attention-low or attention-high.",
  repeat: "Whether the trial is an exact repeat of an earlier one.",
  method: "The method.",
  otherStimulus: "For a pair, the second condition's name; in matching, the standard's.",
  side: "In a trial of two clips, whether the stimulus came first (1) or second (2).",
  comment: "What the participant wrote.",
  check: "passed or failed, where the trial held an attention check.",
  flags: "What was wrong with the trial, separated by spaces.",
  clip: "The SHA-256 of the clip that was shown.",
  seconds: "The clip's length, in seconds.",
  version: "The protocol's version.",
  stage: "pilot, live or simulated.",
  excluded: "Whether the session is left out of the results, by a researcher, by a rule or with its version.",
  storedAt: "When the server stored the trial (ISO 8601, UTC).",
  frames: "Frames drawn or, of a video, presented.",
  droppedFrames: "Frames missed.",
  longestGapMs: "The longest wait between two frames, in milliseconds.",
  hiddenMs: "Time for which the page was hidden, in milliseconds.",
  viewings: "How many times the clip was started.",
  pictureWidth: "The picture's width, in CSS pixels.",
  pictureHeight: "The picture's height, in CSS pixels.",
};

export type RatingsColumn = keyof typeof RATINGS_COLUMNS;
export const RATINGS_COLUMN_NAMES = Object.keys(RATINGS_COLUMNS) as RatingsColumn[];

// The `stimulus` of trials that show no condition. No condition may have these names.
export const PRACTICE_NAME = "practice";
export const ANNOUNCED_NAME = "announced benchmark";
