import { groupBy, itemAt } from "@/lib/arrays";
import type { Condition } from "@/lib/protocol/schema";

/** What a video is in a design. Videos of one role, name and level are one condition's clips. */
export interface Placement {
  role: Condition["role"] | "practice";
  /** The family's or, with no level, the condition's. */
  name: string;
  level: number | null;
  unit: string;
  /** Which of a condition's clips it is, such as "2". Empty if its name does not say. */
  take: string;
  /** The other words of its name, by which it is matched to a benchmark. */
  words: string[];
}

const ROLES: [Placement["role"], RegExp, name: string][] = [
  ["practice", /\b(practice|training)\b/i, "practice"],
  ["attention-low", /\b(obviously bad|attention low)\b/i, "obviously bad"],
  ["attention-high", /\b(obviously good|attention high)\b/i, "obviously good"],
  ["hidden-benchmark", /\b(hidden )?(benchmark|reference|ref|original|truth|perfect)\b/i, "hidden benchmark"],
];

const TAKE = /\b(?:clip|take|run|lap|seed|scene|rep) ?(\d+)\b|\((\d+)\)/i;
const NUMBER = /(\d+(?:[.,p]\d+)?)(?: ?(ms|s|cm|m|hz|fps|kbps|pct|%)(?![\p{L}]))?/giu;
/** These say how it was recorded, and not what it shows. */
const FORMAT = /\b(\d{3,4}p\d{0,3}|\d{3,4}x\d{3,4}|[hx]264|vp[89]|converted)\b/gi;
/** As OBS, the Game Bar, ShadowPlay and macOS name their recordings. */
const TIME_STAMP = /(?<!\d)20\d\d([-._]?)[01]\d\1[0-3]\d\D{1,5}[0-2]?\d[-._:]?[0-5]\d[-._:]?[0-5]\d(\.\d\d)?(?!\d)/;
const UNITS: Record<string, string> = { hz: "Hz", pct: "%" };
const LONGEST_NAME = 80;

const tidy = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Such as `01 lerp`, `02 snap`, where the numbers only put the files in order. */
function withoutOrdinals(texts: readonly string[]): readonly string[] {
  const found = texts.map((text) => /^(\d+) (?=\p{L})(.+)/u.exec(text));
  const numbers = found.map((match) => Number(match?.[1])).sort((first, second) => first - second);
  const rests = found.map((match) => match?.[2] ?? "");
  const counts = numbers.every((number, at) => number === itemAt(numbers, 0) + at);
  return counts && texts.length > 1 && new Set(rests).size === texts.length ? rests : texts;
}

interface Parsed {
  take: string;
  /** The text before each number, and after the last. */
  between: string[];
  numbers: { value: number; unit: string; text: string }[];
}

function parse(whole: string): Parsed {
  const marked = TAKE.exec(whole);
  const text = tidy(whole.replace(TAKE, " "));
  const numbers = [...text.matchAll(NUMBER)].map(([all, digits = "", unit = ""]) => ({
    value: Number(digits.replace(/[,p]/i, ".")),
    unit: UNITS[unit.toLowerCase()] ?? unit.toLowerCase(),
    text: all,
  }));
  const between = text.replace(NUMBER, "\n").split("\n");
  // In `lerp 100 2`, the bare number after the level counts its clips.
  const isCounted = !marked && numbers.length > 1 && !numbers.at(-1)?.unit && between.slice(-2).join("").trim() === "";
  if (!isCounted) return { take: marked ? String(Number(marked[1] ?? marked[2])) : "", between, numbers };
  return { take: String(numbers.at(-1)?.value), between: between.slice(0, -1), numbers: numbers.slice(0, -1) };
}

function textOf({ between, numbers }: Parsed, without = -1): string {
  return tidy(between.map((text, at) => text + (at === without ? " " : (numbers[at]?.text ?? ""))).join(""));
}

/** Of the numbers that differ between names that are otherwise alike: the last that has a unit, or else the first. */
function levelPosition(alike: readonly Parsed[]): number {
  const { numbers } = itemAt(alike, 0);
  const varying = [...numbers.keys()].filter((at) => new Set(alike.map((each) => each.numbers[at]?.value)).size > 1);
  return varying.findLast((at) => numbers[at]?.unit) ?? varying[0] ?? -1;
}

const wordingOf = (between: readonly string[]): string => between.map((text) => text.trim().toLowerCase()).join("\n");

/** From their paths within the folder that was dropped. */
export function proposePlacements(paths: readonly string[]): Placement[] {
  const stems = paths.map((path) => path.normalize().replace(/\.\w+$/, ""));
  const spaced = stems.map((stem) => tidy(stem.replace(TIME_STAMP, " ").replace(/[_/\\-]|\.(?!\d)/g, " ")));
  // Where the time of recording is all that tells the files apart, nothing says that any two show the same thing.
  if (new Set(spaced).size === 1 && stems.every((stem) => TIME_STAMP.test(stem)))
    return stems.map((stem) => ({
      role: "test",
      name: stem.slice(-LONGEST_NAME),
      level: null,
      unit: "",
      take: "",
      words: [],
    }));
  const plain = spaced.map((text) => tidy(text.replace(FORMAT, " ")));
  // Where the format is all that tells the files apart, it is what is under test.
  const texts = withoutOrdinals(new Set(plain).size === new Set(spaced).size ? plain : spaced);
  const parsed = texts.map(parse);
  // A zero is often written with no unit.
  const units = groupBy(parsed, ({ between }) => wordingOf(between));
  for (const { between, numbers } of parsed)
    for (const [at, number] of numbers.entries())
      if (number.value === 0)
        number.unit ||=
          units
            .get(wordingOf(between))
            ?.map((each) => each.numbers[at]?.unit)
            .find(Boolean) ?? "";
  const shapeOf = ({ between, numbers }: Parsed): string =>
    JSON.stringify([wordingOf(between), numbers.map(({ unit }) => unit)]);
  const shapes = groupBy(parsed, shapeOf);
  const spellings = new Map<string, string>();
  return parsed.map((own) => {
    const text = textOf(own);
    const wordsOf = (rest: string): string[] => rest.toLowerCase().split(" ").filter(Boolean);
    const special = ROLES.find(([, pattern]) => pattern.test(text));
    if (special) {
      const [role, pattern, name] = special;
      const rest = tidy(text.replace(pattern, " "));
      const isTake = own.take === "" && /^\d+$/.test(rest);
      const [take, words] = isTake ? [String(Number(rest)), []] : [own.take, wordsOf(rest)];
      return { role, name, level: null, unit: "", take, words };
    }
    const at = levelPosition(shapes.get(shapeOf(own)) ?? [own]);
    const { value: level = null, unit = "" } = own.numbers[at] ?? {};
    const spelt = textOf(own, at).slice(0, LONGEST_NAME).trim() || "video";
    const name = spellings.get(spelt.toLowerCase()) ?? spelt;
    spellings.set(spelt.toLowerCase(), name);
    return { role: "test", name, level, unit, take: own.take, words: wordsOf(text) };
  });
}
