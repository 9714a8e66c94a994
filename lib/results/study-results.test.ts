import { expect, test } from "vitest";
import { presetProtocol } from "@/lib/design/presets";
import { randomStream } from "@/lib/maths/random";
import { listClips, planSession } from "@/lib/methods/plan";
import { nameStimuli } from "@/lib/protocol/stimuli";
import { compactSessions } from "./compact";
import { parseChanges } from "./stored-changes";
import { studyResults } from "./study-results";

const protocol = { ...presetProtocol("thresholds"), exclude: ["attention"] };
const clips = Object.fromEntries(
  listClips(protocol).map(({ slot }) => [slot, { hash: slot, seconds: 20, measures: {} }]),
);
const versions = [{ number: 1, hash: "", protocol, names: nameStimuli([{ number: 1, protocol }]).get(1), clips }];

const random = randomStream(1, "ratings");
const rating = () => 1 + Math.floor(7 * random());
const sessions = Array.from({ length: 8 }, (_, place) => {
  const plan = planSession(protocol, place);
  const flags = place === 0 ? ["attention"] : [];
  const trials = plan.map((_, index) => ({ index, ratings: { smoothness: rating(), accuracy: rating() }, flags }));
  const answersBefore = { games: place < 4 ? "Never" : undefined };
  return { participant: `p${place}`, exclusionReason: null, version: 1, plan, trials, answersBefore };
});

function resultsOf(feedback, options) {
  const pages = [compactSessions(versions, sessions, parseChanges(JSON.stringify(feedback), [...feedback.keys()]))];
  const others = { withdrawn: 0, byResearcher: 0, unrated: 0, otherVersions: 0, numbers: [] };
  return studyResults({ stage: "live", versions, pages, others, drives: new Map(), ...options });
}

test.each([{}, { question: "before_games", answer: "Never" }])(
  "brief results, from pages without feedback, lack only the shares of time and the results without rules: %o",
  (filter) => {
    const feedback = sessions.flatMap(({ trials }) => trials.map(() => [{ t: 5, level: "poor" }]));
    const whole = resultsOf(feedback, filter);
    expect(whole).toMatchObject({ hasFeedback: true, sessions: { byRule: 1 } });
    expect(whole.continuous[0]).toMatchObject({ n: whole.sessions.analysed, shares: { poor: 0.75 } });
    expect(whole.screening.withoutRules.scales.accuracy.stimuli[whole.continuous[0].stimulus].n).toBe(
      whole.sessions.analysed + 1,
    );
    expect(resultsOf([], { ...filter, isBrief: true })).toEqual({
      ...whole,
      continuous: [],
      screening: { ...whole.screening, withoutRules: null },
    });
  },
);
