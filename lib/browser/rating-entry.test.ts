import fc from "fast-check";
import { expect, test } from "vitest";
import { SEVEN_LABELS } from "@/lib/protocol/scales";
import { withAsciiDigits } from "./digits";
import { numberCharacter } from "./input";
import {
  blankEntry,
  labelKeys,
  withCharacter,
  withMark,
  withNumberClosed,
  withoutLastCharacter,
  withRating,
} from "./rating-entry";

const counting = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => String(from + index));
const labelled = (labels) => ({ kind: "labels", labels });
const [WORDS, TO_TEN, SIGNED] = [SEVEN_LABELS, counting(0, 10), counting(-3, 3)].map(labelled);
const SLIDER = { kind: "slider" };

/** A space closes a number, and < is Backspace. */
function typed(scales, text, start = blankEntry(scales)) {
  return [...text].reduce((entry, key) => {
    if (key === " ") return withNumberClosed(entry);
    return key === "<" ? withoutLastCharacter(scales, entry) : withCharacter(scales, entry, key);
  }, start);
}

test.each([
  [["Bad", "Fair", "Good"], "1 2 3"],
  [["0", "1", "2"], "0 1 2"],
  [["3", "2", "1"], "3 2 1"],
  [["٠", "١", "٢"], "0 1 2"],
  [["−1 worse", "Same (0)", "+1 better"], "-1 0 1"],
  [["0%", "50%", "100%"], "0 50 100"],
  [["0,5", "1", "1,5"], "0.5 1 1.5"],
  [["Never", "1", "2", "Always"], "0 1 2 3"],
  [["Level-1", "Level-2"], "1 2"],
  [["B3", "B4"], "1 2"],
  [["Under 18", "18 or over"], "1 2"],
  [["None", "About 5", "Many"], "1 2 3"],
])("the labels %j are typed as %s", (labels, keys) => {
  expect(labelKeys(labels).join(" ")).toBe(keys);
});

test.each([
  [[WORDS, WORDS], "67", [6, 7]],
  [[WORDS, WORDS], "673", [6, 7]],
  [[WORDS, WORDS], "906", [6, undefined]],
  [[WORDS, WORDS], "6<57", [5, 7]],
  [[TO_TEN, TO_TEN], "70", [8, 1]],
  [[TO_TEN, TO_TEN], "107", [11, 8]],
  [[TO_TEN, TO_TEN], "17", [2, 8]],
  [[TO_TEN, TO_TEN], "1 0", [2, 1]],
  [[SIGNED, SIGNED], "-22", [2, 6]],
  [[SIGNED, SIGNED], "- ", [undefined, undefined]],
  [[SLIDER, SLIDER], "100", [100, undefined]],
  [[SLIDER, SLIDER], "7", [7, undefined]],
  [[SLIDER, WORDS], "753", [75, 3]],
  [[SLIDER, WORDS], "75<<", [undefined, undefined]],
  [[SLIDER, WORDS], "75<3", [73, undefined]],
])("typing gives the ratings meant (%#)", (scales, text, ratings) => {
  expect(typed(scales, text).ratings).toEqual(ratings);
});

test("a number typed after a click answers a blank question, unless an answered one was gone back to", () => {
  const scales = [WORDS, WORDS];
  expect(typed(scales, "7", withRating(blankEntry(scales), 0, 6)).ratings).toEqual([6, 7]);
  expect(typed(scales, "7", withRating(blankEntry(scales), 1, 6)).ratings).toEqual([7, 6]);
  expect(typed(scales, "23", withMark(typed(scales, "67"), 0)).ratings).toEqual([2, 7]);
});

test("on any scales, the numbers that are shown give their own ratings, each ended by a space", () => {
  const kinds = [SLIDER, WORDS, TO_TEN, SIGNED, labelled(counting(1, 11)), labelled([..."abcdefghijk"])];
  const answers = fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(100)), { minLength: 1, maxLength: 6 });
  const roundTrip = fc.property(answers, (given) => {
    const scales = given.map(([scale]) => scale);
    const ratings = given.map(([{ labels }, pick]) => (labels ? 1 + (pick % labels.length) : pick));
    const shown = scales.map(({ labels }, index) => labels?.[ratings[index] - 1].match(/-?\d+/) ?? ratings[index]);
    expect(typed(scales, `${shown.join(" ")} `)).toMatchObject({ ratings, marked: null });
  });
  fc.assert(roundTrip, { seed: 1, numRuns: 300 });
});

test("the digits of every numbering system are read", () => {
  const systems = Intl.supportedValuesOf("numberingSystem").filter((name) => name !== "hanidec");
  expect(systems.length).toBeGreaterThan(50);
  for (const numberingSystem of systems) {
    const written = (1234567890).toLocaleString("en", { numberingSystem, useGrouping: false });
    expect(withAsciiDigits(written), numberingSystem).toBe("1234567890");
  }
});

test.each([
  ["&", "Digit1", "1"],
  ["-", "Digit6", "6"],
  ["ArrowRight", "Numpad6", "6"],
  ["٧", "", "7"],
  ["๑", "Digit2", "1"],
  ["-", "NumpadSubtract", "-"],
  [",", "NumpadDecimal", "."],
  ["F1", "F1", null],
])("the key %s at %j stands for %j", (key, code, character) => {
  expect(numberCharacter({ key, code })).toBe(character);
});
