import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { randomStream } from "@/lib/maths/random";
import { listClips, planSession } from "@/lib/methods/plan";
import { answerTrial, drawRater } from "@/lib/rehearsal/rater";
import { modelSchema } from "@/lib/rehearsal/settings";
import { hashOf } from "@/lib/server/protocols/frozen";
import { withMethod } from "./method";
import { PRESET_NAMES, presetProtocol } from "./presets";

// A study is known by its protocol's hash, and its design by each place's plan. Change a line only with its preset.

const digest = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 12);

test("every preset, under each of the first four methods, has the hash, clips, plans and simulated answers that it had", async () => {
  const lines = PRESET_NAMES.flatMap((name) =>
    ["single", "degradation", "pair", "detection"].map((method) => {
      // Studies that were frozen before a protocol named its intervals keep their hashes.
      const protocol = withMethod({ ...presetProtocol(name), intervals: undefined }, method);
      const clips = listClips(protocol);
      const plans = [0, 1, 2, 7, 40].map((place) => planSession(protocol, place));
      const random = randomStream(1, "pinned");
      const qualities = new Map(clips.map(({ slot }) => [slot, random()]));
      const rater = drawRater(modelSchema.parse({}), random);
      const answers = plans[0].map((trial) => answerTrial(protocol, trial, qualities, rater).ratings);
      return `${name} ${method}: ${hashOf(protocol).slice(0, 12)} ${[clips, plans, answers].map(digest).join(" ")}\n`;
    }),
  );
  await expect(lines.join("")).toMatchFileSnapshot("testing/pinned.txt");
});
