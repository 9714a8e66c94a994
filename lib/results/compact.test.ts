import fc from "fast-check";
import { expect, test } from "vitest";
import { presetProtocol } from "@/lib/design/presets";
import { listClips, planSession } from "@/lib/methods/plan";
import { nameStimuli } from "@/lib/protocol/stimuli";
import { compactSessions, trialsOn } from "./compact";
import { trialRecords } from "./records";
import { parseChanges } from "./stored-changes";

const protocol = presetProtocol("thresholds");
const versions = [
  {
    number: 1,
    protocol,
    names: nameStimuli([{ number: 1, protocol }]).get(1),
    clips: Object.fromEntries(listClips(protocol).map(({ slot }) => [slot, { hash: `#${slot}`, seconds: 20 }])),
  },
];

const rating = fc.integer({ min: 0, max: 100 });
const change = fc.record({
  t: fc.double({ min: 0, max: 20, noNaN: true }),
  level: fc.oneof(fc.constantFrom("poor", "ok", "good", "unanswered"), fc.double({ min: 0, max: 100, noNaN: true })),
});
const trial = fc.record({
  index: fc.nat(28),
  ratings: fc.record({ smoothness: rating, accuracy: rating }),
  continuous: fc.array(change, { maxLength: 4 }).map((changes) => changes.sort((first, second) => first.t - second.t)),
  flags: fc.constant([]),
  comment: fc.constant("private words"),
});

test("a compact page gives back every trial exactly, and holds nothing that identifies anyone", () => {
  const pages = fc.array(fc.uniqueArray(trial, { selector: ({ index }) => index }), { maxLength: 6 });
  const property = fc.property(pages, (trialLists) => {
    const sessions = trialLists.map((trials, place) => ({
      participant: `p${place}`,
      externalId: "private id",
      exclusionReason: place === 1 ? "private reason" : null,
      version: 1,
      plan: planSession(protocol, place),
      trials,
    }));
    const feedback = trialLists.flat().map(({ continuous }) => continuous);
    const page = compactSessions(versions, sessions, parseChanges(JSON.stringify(feedback), [...feedback.keys()]));
    expect(
      [...trialsOn([page])].map((each) => [
        each.session.participant,
        each.index,
        each.subject.stimulus,
        each.subject.clip,
        each.rating(0),
        each.rating(1),
        each.changes(),
      ]),
    ).toEqual(
      sessions
        .flatMap((session) => trialRecords(versions, session))
        .map(({ session, stimulus, clip, trial: { index, ratings, continuous } }) => [
          session.participant,
          index,
          stimulus,
          clip.hash,
          ratings.smoothness,
          ratings.accuracy,
          continuous,
        ]),
    );
    expect(JSON.stringify(page)).not.toContain("private");
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
