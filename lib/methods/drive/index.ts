import { eachConditionAlone } from "@/lib/protocol/trial-design";
import { type ClipSource, isRecipe } from "@/lib/protocol/video-clip";
import { driving, taskOf } from "@/lib/replication/scenarios/driving";
import { AS_ANSWERED, type Method } from "../method";
import { RATING_ANALYSIS, ratingScales, simulatedRatings } from "../ratings";
import { withDrivingTasks } from "./adopt";
import { DRIVING_CONSENT, OWN_CONTROL, SMOOTHNESS_AHEAD } from "./texts";

const isTask = (clip: ClipSource): boolean => isRecipe(clip) && clip.scenario === driving.name;

const drivingIn = (clip: ClipSource) =>
  isRecipe(clip) && clip.scenario === driving.name && clip.seat === "driver" ? taskOf(clip) : undefined;

export const drive: Method = {
  name: "drive",
  trials: eachConditionAlone({ addsBenchmark: false, swapsSides: false }),
  // A driver has no hand free for continuous feedback.
  presentation: { captions: ["benchmark", "clipToRate"], feedback: "none" },
  scales: ratingScales([SMOOTHNESS_AHEAD, OWN_CONTROL]),
  adopt: withDrivingTasks,
  check({ conditions, practice, view }, refuse) {
    const needsTask = `the drive method needs clips of the scenario "${driving.name}"`;
    const needsCamera = "the drive method needs the chase camera";
    if (view.camera.kind !== "chase") refuse(["view", "camera"], needsCamera);
    for (const [index, condition] of conditions.entries()) {
      const other = condition.clips.findIndex((clip) => !isTask(clip));
      if (other >= 0) refuse(["conditions", index, "clips", other], needsTask);
      if (condition.view && condition.view.camera.kind !== "chase") refuse(["conditions", index, "view"], needsCamera);
    }
    for (const [index, clip] of practice.entries()) if (!isTask(clip)) refuse(["practice", index], needsTask);
  },
  drivingIn,
  analysis: RATING_ANALYSIS,
  columns: AS_ANSWERED,
  simulated: simulatedRatings("In a fill, a bot that sees the other cars one reaction lag late drives each trial."),
  words: {
    title: "Drive",
    description:
      "The participant drives behind a replica, with a keyboard or a gamepad, and then rates it. Every clip becomes a task on the circuit.",
    opening:
      "You will have a series of short drives in the **orange car**, behind a **blue car**. Before each one you are told what to do.",
    task: "**After each drive**, answer the questions about it as a whole.",
    consent: DRIVING_CONSENT,
    shown: "the participant's car from behind, on a circuit with the replicas",
  },
};
