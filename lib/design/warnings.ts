import { groupBy, itemAt } from "@/lib/arrays";
import { methodOf } from "@/lib/methods";
import { DEFAULT_PAGES, WHILE_ANY_PLAYS } from "@/lib/methods/instructions";
import { losesPlaceholders, nameWordings, toTranslate, translationGaps } from "@/lib/protocol/languages/coverage";
import { languageName } from "@/lib/protocol/languages/tags";
import type { Condition, Protocol } from "@/lib/protocol/schema";
import { isAttentionCheck } from "@/lib/protocol/slots";
import { isRecipe, isVideo } from "@/lib/protocol/video-clip";
import type { Words } from "@/lib/protocol/words";
import { DEFAULT_WORDS, placeholders } from "@/lib/protocol/words";
import { isUndisturbed } from "@/lib/replication/benchmark";
import type { Recipe } from "@/lib/replication/recipe";
import { settingAt } from "@/lib/setting-paths";
import { aboutTracks } from "./adaptive";
import { OWN_TO_A_CLIP } from "./bulk-edits";
import { aboutDriving } from "./driving-warnings";
import type { Family } from "./families";
import { levelPaths, listFamilies } from "./families";
import { groupWarnings } from "./groups";
import type { Remark } from "./problems";
import type { LabelOf } from "./settings";
import { differingPaths, listSettings } from "./settings";
import { preregistrationFaults } from "./tests/faults";
import { aboutVideos } from "./video-warnings";

const MOST_MINUTES = 30;
const LEAST_LEVELS = 3;
const MOST_NAMED = 3;

type Found = [path: string, message: string | false][];

function some(names: readonly string[]): string {
  const shown = names.slice(0, MOST_NAMED).map((name) => `“${name}”`);
  const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  return new Intl.ListFormat("en-GB").format([...shown, ...more]);
}

/** One warning for all that share a fault, so that a large design does not bury the rest. */
function naming(faulty: readonly { name: string }[], message: (names: string) => string): string | false {
  return faulty.length > 0 && message(some(faulty.map(({ name }) => name)));
}

/** What differs between a family's conditions, clip for clip. */
function differences(members: readonly Condition[], protocol: Protocol, labelOf: LabelOf): Map<string, string> {
  const { clips } = itemAt(members, 0);
  const found = new Map<string, string>();
  for (const [index, clip] of clips.entries()) {
    for (const path of differingPaths(members.flatMap((member) => member.clips[index] ?? []))) {
      if (!found.has(path)) found.set(path, labelOf(clip, path).title.toLowerCase());
    }
  }
  if (members.some((member) => member.clips.length !== clips.length)) found.set("clips", "number of clips");
  if (differingPaths(members.map(({ view }) => view ?? protocol.view)).length > 0) found.set("view", "view");
  return found;
}

function aboutFamilies(protocol: Protocol, labelOf: LabelOf): Found {
  const families = listFamilies(protocol);
  const isThin = ({ members }: Family): boolean =>
    !protocol.adaptive && new Set(members.map(({ level }) => level)).size < LEAST_LEVELS;
  const simulated = families.filter(({ members }) => !members.some(({ clips }) => clips.some(isVideo)));
  const compared = simulated.map(({ name, members }) => {
    const [all, levels] = [differences(members, protocol, labelOf), levelPaths(members)];
    return {
      name,
      hasLevel: levels.length > 0,
      others: [...all].flatMap(([at, title]) => (levels.includes(at) ? [] : title)),
    };
  });
  const confounded = compared.filter(({ hasLevel, others }) => others.length > (hasLevel ? 0 : 1));
  const mislabelled = compared.filter(({ hasLevel, others }) => !hasLevel && others.length === 1);
  const causes = [...new Set(confounded.flatMap(({ others }) => others))].slice(0, 5).join(", ");
  return [
    [
      "families",
      naming(
        families.filter(isThin),
        (names) => `Fewer than three levels in ${names}: too few to show the shape of a curve.`,
      ),
    ],
    [
      "conditions",
      naming(
        confounded,
        (names) =>
          `The conditions of ${names} differ in more than their level (${causes}), so ratings cannot be put down to it.`,
      ),
    ],
    [
      "conditions",
      naming(
        mislabelled,
        (names) =>
          `The levels of ${names} are not the values that their clips have. Results are drawn against the levels.`,
      ),
    ],
  ];
}

const driveOf = (recipe: Recipe): string =>
  [...listSettings(recipe)]
    .filter(([path]) => /^(drive\.|world\.|scenario$)/.test(path) && !OWN_TO_A_CLIP.includes(path))
    .sort()
    .join();

/** A threshold sender cannot know that a packet was lost. */
const isLeftAstray = (clip: Recipe): boolean =>
  Number(settingAt(clip, "network.loss")) > 0 && settingAt(clip, "sender.heartbeatMs") === 0;

const isDisturbed = (clip: Recipe): boolean => !isUndisturbed(clip);

function aboutClips({ conditions, benchmark, practice }: Protocol): Found {
  const tests = conditions.filter(({ role }) => role === "test");
  const twins = [...groupBy(tests, ({ clips, view }) => JSON.stringify([clips, view])).values()].find(
    ({ length }) => length > 1,
  );
  const wrongRole = conditions.filter(({ role, clips }) =>
    role === "hidden-benchmark"
      ? clips.filter(isRecipe).some(isDisturbed)
      : role === "attention-low" && clips.filter(isRecipe).some(isUndisturbed),
  );
  const announced = benchmark && isRecipe(benchmark.recipe) ? benchmark.recipe : null;
  const benchmarkDrive = announced && driveOf(announced);
  const elsewhere = tests.filter(
    ({ clips: [first] }) => announced && first && isRecipe(first) && driveOf(first) !== benchmarkDrive,
  );
  return [
    ["conditions", naming(twins ?? [], (names) => `${names} show the very same clips.`)],
    [
      "conditions",
      naming(
        wrongRole,
        (names) =>
          `The clips of ${names} do not fit the role: a benchmark must be undisturbed, and a bad clip must not be.`,
      ),
    ],
    [
      "conditions",
      naming(
        tests.filter(({ clips }) => clips.filter(isRecipe).some(isLeftAstray)),
        (names) =>
          `In ${names}, packets are lost and the sender has no heartbeat, so a loss before a straight stays uncorrected.`,
      ),
    ],
    [
      "benchmark",
      naming(
        elsewhere,
        (names) => `The announced benchmark is on another track than ${names}, so it is no fair comparison.`,
      ),
    ],
    [
      "benchmark",
      announced !== null &&
        isDisturbed(announced) &&
        "The announced benchmark is disturbed by the network, so it is not the true drive.",
    ],
    [
      "practice",
      practice.length === 0 && "With no practice clip, the first ratings are given while the controls are still new.",
    ],
  ];
}

function aboutFeedback({ method, continuous, pages, words }: Protocol): Found {
  const asksOnEveryClip = pages.instructions.includes(`**${WHILE_ANY_PLAYS}**`);
  if (continuous === "off") {
    return [["pages", asksOnEveryClip && "The instructions ask for feedback while a clip plays, but none is taken."]];
  }
  if (methodOf({ method }).presentation.feedback !== "last-clip") return [];
  const how = words[continuous === "levels" ? "howLevels" : "howSlider"];
  const fault = `“${WHILE_ANY_PLAYS}”, but feedback is taken on the second clip only.`;
  return [
    ["pages", asksOnEveryClip && `The instructions say ${fault}`],
    ["words", how.includes(WHILE_ANY_PLAYS) && `The phrase on how to give feedback says ${fault}`],
  ];
}

function aboutLanguages(protocol: Protocol): Found {
  const unfilled = (protocol.languages ?? []).map((language): Found[number] => {
    const phrases = toTranslate(protocol, language).filter(losesPlaceholders);
    return [
      "translations",
      phrases.length > 0 &&
        `In ${languageName(language)}, the {placeholders} differ from the original's in ${nameWordings(phrases)}.`,
    ];
  });
  return [...translationGaps(protocol).map((gap): Found[number] => ["translations", gap]), ...unfilled];
}

function aboutTexts({ method, benchmark, practice, scales, pages, words, language, languages }: Protocol): Found {
  const { trials } = methodOf({ method });
  const showsNone = !(trials.addsBenchmark && !trials.swapsSides) && benchmark === null;
  const mentions = (text: string): boolean => showsNone && /benchmark/i.test(text);
  const keys = Object.keys(DEFAULT_WORDS) as (keyof Words)[];
  const unfilled = keys.filter((key) => placeholders(words[key]) !== placeholders(DEFAULT_WORDS[key]));
  const english = keys.filter((key) => words[key] === DEFAULT_WORDS[key]).length;
  const isTranslation = !/^en(-|$)/.test(language);
  return [
    ["pages", mentions(pages.instructions) && "The instructions mention a benchmark, but none is announced."],
    [
      "scales",
      naming(
        scales.filter(({ question }) => mentions(question)),
        (names) => `The question of ${names} mentions a benchmark, but none is announced.`,
      ),
    ],
    [
      "benchmark",
      benchmark !== null &&
        !benchmark.beforePractice &&
        practice.length > 0 &&
        scales.some(({ question }) => /benchmark/i.test(question)) &&
        "Practice asks about the benchmark before it has been shown.",
    ],
    [
      "pages",
      trials.addsBenchmark &&
        !isTranslation &&
        !/\b(pairs?|two|second|both)\b/i.test(pages.instructions) &&
        "Each trial shows two clips, but the instructions do not say so.",
    ],
    ["pages", pages.consent.trim() === "" && "The consent page is empty."],
    [
      "pages",
      isTranslation &&
        !languages &&
        pages.consent === DEFAULT_PAGES.consent &&
        `The language is “${language}”, but the consent page is still in English.`,
    ],
    // Some words are the same in both languages.
    [
      "words",
      isTranslation &&
        !languages &&
        english > keys.length / 10 &&
        `The language is “${language}”, but ${english} phrases are still in English.`,
    ],
    [
      "words",
      unfilled.length > 0 &&
        `Your words for ${some(unfilled.map((key) => DEFAULT_WORDS[key]))} do not have the same {placeholders} as the original.`,
    ],
  ];
}

function aboutComprehension({ comprehension }: Protocol): Found {
  const [only, ...others] = comprehension?.questions ?? [];
  const cannotFail = only?.options.length === 2 && others.length === 0;
  return [
    [
      "comprehension",
      cannotFail && "With one question of two options, anybody passes the comprehension check at the second try.",
    ],
  ];
}

/** What makes a valid protocol a weak study. */
export function findWarnings(protocol: Protocol, minutes: number, labelOf: LabelOf): Remark[] {
  const hasChecks = protocol.instructedAnswers > 0 || protocol.conditions.some(isAttentionCheck);
  const found: Found = [
    [
      "conditions",
      minutes > MOST_MINUTES &&
        `A session takes over ${MOST_MINUTES} minutes, and tired people rate worse. Shorten the clips, or show each person fewer.`,
    ],
    ...aboutFamilies(protocol, labelOf),
    ...aboutTracks(protocol, some),
    ...aboutClips(protocol),
    ...groupWarnings(protocol),
    [
      "exclude",
      protocol.exclude.includes("attention") &&
        !hasChecks &&
        "Failing an attention check excludes a rater, but there is no such check.",
    ],
    ...preregistrationFaults(protocol).map((fault): Found[number] => ["preregistration", fault]),
    ...aboutLanguages(protocol),
    ...aboutTexts(protocol),
    ...aboutFeedback(protocol),
    ...aboutComprehension(protocol),
    ...aboutDriving(protocol),
    ...aboutVideos(protocol),
  ];
  return found.flatMap(([path, message]) => (message ? [{ path, message }] : []));
}
