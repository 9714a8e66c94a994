import type { Stage, StudyStatus } from "@/lib/protocol/stage";
import { NO_CONDITIONS } from "./empty";
import type { Advice } from "./readiness";

export interface StudyProgress {
  /** Of the study's Overview. */
  path: string;
  joinUrl: string;
  status: StudyStatus;
  stage: Stage | null;
  isEmpty: boolean;
  /** The draft differs from the version that was last opened. */
  isEdited: boolean;
  isFull: boolean;
  invitationOnly: boolean;
  hasFinishedPilot: boolean;
  /** Something is still wrong before going live. */
  hasFaults: boolean;
  /** In the study's present stage. */
  sessions: { consented: number; finished: number };
}

export interface Step extends Advice {
  /** The Overview's button that takes this step, if there is one. It alone is highlighted. */
  button?: "open-pilot" | "open-live" | "give-edits";
}

const GIVE_EDITS: Step = { text: "Give the edits to new participants, or discard them.", button: "give-edits" };

function whileLive({ path, status, isEdited, isFull, invitationOnly, sessions }: StudyProgress): Step {
  if (status === "closed") {
    if (sessions.finished === 0)
      return { text: "Nobody has finished a live session. To recruit, open it live again.", button: "open-live" };
    return {
      text: "Read the results, then download the data set and the methods paragraph.",
      link: { label: "Go to Publish", href: `${path}/results/publish` },
    };
  }
  if (isFull) return { text: "Wait for those who have begun to finish, then read the results." };
  if (isEdited) return GIVE_EDITS;
  if (sessions.consented > 0) return { text: "Watch the sessions come in, and close the study once you have enough." };
  return {
    text: invitationOnly ? "Send each participant a single-use link." : "Hand out the link.",
    link: { label: "Go to Recruit", href: `${path}/recruit` },
  };
}

function beforePilot({ path, joinUrl, status, stage, isEdited, invitationOnly }: StudyProgress): Step {
  if (status !== "open") {
    return {
      text: "Check the design. Then open the study as a pilot, and take it yourself.",
      button: "open-pilot",
      link: { label: "Go to Design", href: `${path}/design` },
    };
  }
  if (stage !== "pilot") return { text: "Close the study. Then open it as a pilot, and take it yourself." };
  if (isEdited) return GIVE_EDITS;
  if (!invitationOnly)
    return {
      text: "Open the link, and take the study yourself to its end.",
      link: { label: "Take the pilot", href: joinUrl },
    };
  return {
    text: "Make a single-use link, and take the study yourself to its end.",
    link: { label: "Go to Recruit", href: `${path}/recruit` },
  };
}

/** For an editor. Null while the clips are being made, when there is only waiting to do. */
export function nextStep(study: StudyProgress): Step | null {
  const { path, status, stage, isEmpty, hasFinishedPilot, hasFaults } = study;
  if (status === "opening") return null;
  if (isEmpty) return { text: NO_CONDITIONS, link: { label: "Go to Design", href: `${path}/design` } };
  if (stage === "live") return whileLive(study);
  if (!hasFinishedPilot) return beforePilot(study);
  return {
    text: `Read the pilot's results${hasFaults ? ", and go through the list below" : ""}. Then open the study live.`,
    button: "open-live",
    link: { label: "Go to the pilot's results", href: `${path}/results?stage=pilot` },
  };
}
