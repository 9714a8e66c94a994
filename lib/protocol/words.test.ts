import { expect, test } from "vitest";
import { directionOfText, fillWords, writingDirection } from "./words";

test("placeholders are filled once, and unknown ones stay", () => {
  expect(fillWords("{a} {b} {constructor}", { a: "{b}$&", b: 2 })).toBe("{b}$& 2 {constructor}");
});

test("a language's direction follows its script", () => {
  for (const tag of ["ar", "he-IL", "fa", "pa-Arab-PK"]) expect(writingDirection(tag)).toBe("rtl");
  for (const tag of ["en", "arn", "sd-Deva", "pt-BR"]) expect(writingDirection(tag)).toBe("ltr");
});

test("a text's direction follows most of its letters, and not the first", () => {
  const texts = ["Your job?", "BMW هل سبق أن قدت", "مرحبا https://example.org/ethics", "18–24"];
  expect(texts.map(directionOfText)).toEqual(["ltr", "rtl", undefined, undefined]);
});
