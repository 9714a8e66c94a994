import { expect, test } from "vitest";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { recruitmentSchema } from "@/lib/protocol/recruitment";
import { EXAMPLE_TITLES, exampleKindOf, exampleProtocol, isExample } from "./example";
import { nextStep, type StudyProgress } from "./next-step";
import { PRESET_NAMES, presetProtocol } from "./presets";
import { faultsBeforeLive, hasContact, reachOf } from "./readiness";

const CONSENT = "Write to lab@example.org.";
const paper = presetProtocol("thresholds");
const READY = {
  path: "/s",
  draft: { ...paper, pages: { ...paper.pages, consent: CONSENT } },
  recruitment: recruitmentSchema.parse({}),
  joinUrl: "https://example.org/s/a",
  hasFinishedPilot: true,
};
const faults = (changes) => faultsBeforeLive({ ...READY, ...changes }).map(({ text }) => text);

test.each([
  ["[Write](mailto:lab@example.org)", true],
  ["Call +353 1 555 0100.", true],
  ["Tel. 030/5550 1000", true],
  ["(202) 555-0100", true],
  ["202-555-0100", true],
  ["Approved on 01.02.2024 as 2024-0012345, reference EC/0123456789.", false],
  ["Approved (2024-0012345). Follow @lab. See https://example.org/privacy.", false],
])("whether %s has a contact: %s", (text, expected) => expect(hasContact(text)).toBe(expected));

test("no preset's consent has a contact", () => {
  expect(PRESET_NAMES.filter((name) => hasContact(presetProtocol(name).pages.consent))).toEqual([]);
});

test.each([
  ["localhost:3000", "computer"],
  ["127.0.0.1", "computer"],
  ["[::1]:3000", "computer"],
  ["0.0.0.0:3000", "computer"],
  ["192.168.1.4:3000", "network"],
  ["172.20.0.4", "network"],
  ["lab-pc", "network"],
  ["172.32.0.4", "anywhere"],
  ["localhost.example.org", "anywhere"],
])("a link to %s reaches: %s", (host, reach) => expect(reachOf(`http://${host}/s/a`)).toBe(reach));

test("each fault is listed alone, and a study that is ready has none", () => {
  const only = (words: string) => [expect.stringContaining(words)];
  const prolific = recruitmentSchema.parse({ service: "prolific", completionCode: "C0DE" });
  expect(faults({})).toEqual([]);
  expect(faults({ draft: paper })).toEqual(only("The consent page gives no"));
  expect(faults({ hasFinishedPilot: false })).toEqual(only("pilot"));
  expect(faults({ joinUrl: "http://localhost:3000/s/a" })).toEqual(only("Only this computer"));
  expect(faults({ joinUrl: "http://10.0.0.2/s/a" })).toEqual([]);
  const gatedAt = (minFrameRate) => faults({ draft: { ...READY.draft, device: { ...paper.device, minFrameRate } } });
  expect([gatedAt(9), gatedAt(10)]).toEqual([only("frames a second"), []]);
  expect(faults({ joinUrl: "http://10.0.0.2/s/a", recruitment: prolific })).toEqual(only("your own network"));
});

test("a translation that drops the contact is named", () => {
  const translations = { de: { "pages/consent": { original: CONSENT, text: "Schreiben Sie uns." } } };
  expect(
    faultsBeforeLive({ ...READY, draft: { ...READY.draft, languages: ["en", "de"], translations } }),
  ).toMatchObject([
    { text: expect.stringContaining("page in German gives"), link: { href: "/s/design?section=Words" } },
  ]);
});

test("the next step follows a study from nothing to its paper", () => {
  let study: StudyProgress = {
    path: "/s",
    joinUrl: READY.joinUrl,
    status: "draft",
    stage: null,
    isEmpty: true,
    isEdited: false,
    isFull: false,
    invitationOnly: false,
    hasFinishedPilot: false,
    hasFaults: true,
    sessions: { consented: 0, finished: 0 },
  };
  const after = (changes: Partial<StudyProgress>) => {
    study = { ...study, ...changes };
    return nextStep(study)?.text;
  };
  const highlighted = () => nextStep(study)?.button;
  expect(after({})).toContain("no conditions");
  expect(after({ isEmpty: false })).toContain("open the study as a pilot");
  expect(highlighted()).toBe("open-pilot");
  expect(after({ status: "opening" })).toBeUndefined();
  expect(after({ status: "open", stage: "simulated" })).toContain("Close the study");
  expect(after({ stage: "pilot" })).toContain("Open the link");
  expect(highlighted()).toBeUndefined();
  expect(after({ invitationOnly: true })).toContain("Make a single-use link");
  expect(after({ isEdited: true })).toContain("Give the edits");
  expect(highlighted()).toBe("give-edits");
  expect(after({ hasFinishedPilot: true })).toContain("the list below");
  expect(highlighted()).toBe("open-live");
  expect(after({ hasFaults: false })).toBe("Read the pilot's results. Then open the study live.");
  expect(after({ stage: "live", isEdited: false, invitationOnly: false })).toBe("Hand out the link.");
  expect(after({ sessions: { consented: 3, finished: 0 } })).toContain("Watch the sessions");
  expect(after({ isFull: true })).toContain("Wait for those");
  expect(after({ status: "closed" })).toContain("Nobody has finished");
  expect(after({ sessions: { consented: 3, finished: 3 } })).toContain("data set");
  expect(highlighted()).toBeUndefined();
});

test("the example is a valid study, and stops being the example once it is renamed or opened", () => {
  expect(protocolSchema.parse(exampleProtocol("watching")).families).toHaveLength(3);
  expect(protocolSchema.parse(exampleProtocol("driving"))).toEqual(presetProtocol("watch-or-drive"));
  const example = { title: EXAMPLE_TITLES.watching, slug: "example-1f", status: "draft" } as const;
  expect(isExample(example)).toBe(true);
  expect(exampleKindOf({ ...example, title: EXAMPLE_TITLES.driving })).toBe("driving");
  expect(isExample({ ...example, title: "Mine" })).toBe(false);
  expect(isExample({ ...example, status: "closed" })).toBe(false);
});
