import { expect, test } from "vitest";
import { shortfallOf } from "./screen-size";

const size = ([width, height]) => ({ width, height });

test.each([
  ["a phone", [390, 664], [390, 844], true, "screenTooSmall"],
  ["a phone on its side", [844, 340], [844, 390], true, "screenTooSmall"],
  ["a small tablet held upright", [600, 880], [600, 960], true, "turnDevice"],
  ["a tablet", [768, 950], [768, 1024], true, undefined],
  ["a small computer, which can zoom out", [640, 400], [640, 480], false, "windowTooSmall"],
])("%s gets advice that can work", (_, window, screen, handheld, advice) => {
  const device = { window: size(window), screen: size(screen), handheld };
  expect(shortfallOf({ minWidth: 768, minHeight: 520 }, device)?.advice).toBe(advice);
});
