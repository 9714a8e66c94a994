import { expect, test } from "vitest";
import { ApiError } from "./api";
import { affordsHighQuality, browserName } from "./device";
import { typedNumber } from "./digits";
import { isRefusal } from "./retry";

test.each([
  [" 12 ", 12],
  ["-3.5", -3.5],
  ["2,5", 2.5],
  ["0,125", 0.125],
  ["１２", 12],
  ["٢٥", 25],
  ["۳٫۵", 3.5],
  ["\u061c-٣", -3],
  ["−१२", -12],
  ["２．５", 2.5],
  ["١٬٠٠٠", null],
  ["2²", null],
  ["1,000", null],
  ["1e9", null],
  ["about 3", null],
])("the typed number %j is %j", (text, value) => {
  expect(typedNumber(text)).toBe(value);
});

test.each([
  ["(Windows NT 10.0) AppleWebKit/537.36 Chrome/130.0 Safari/537.36 Edg/130.0", "Edge on Windows"],
  ["(Linux; Android 14) AppleWebKit/537.36 Chrome/130.0 Safari/537.36", "Chrome on Android"],
  ["(iPad; CPU OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Version/17.0 Safari/604.1", "Safari on iOS"],
  ["", "other on other"],
])("the browser %j is %j", (userAgent, name) => {
  expect(browserName(userAgent)).toBe(name);
});

test("an iPad, which gives a Mac's user agent, is told from a Mac by its touch screen", () => {
  const userAgent = "(Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/17.0 Safari/605.1.15";
  expect([5, 0].map((points) => browserName(userAgent, points))).toEqual(["Safari on iOS", "Safari on macOS"]);
  expect(browserName("(Windows NT 10.0) Firefox/140.0", 10)).toBe("Firefox on Windows");
});

test("a browser that is held to 30 frames a second gets the low quality, and a screen of 50 Hz the high", () => {
  const needs = { minWidth: 0, minHeight: 0, minFrameRate: 20 };
  expect([30, 50].map((hertz) => affordsHighQuality(hertz, 1000 / hertz, needs))).toEqual([false, true]);
});

test("the high quality is chosen only where it keeps up with the screen and with the study", () => {
  const needs = { minWidth: 0, minHeight: 0, minFrameRate: 40 };
  expect(affordsHighQuality(59, 1000 / 60, needs)).toBe(true);
  expect(affordsHighQuality(100, 1000 / 144, needs)).toBe(false);
  expect(affordsHighQuality(30, 1000 / 30, needs)).toBe(false);
});

test.each([
  [400, "bad-input", true],
  [409, "already-answered", true],
  [413, "unavailable", true],
  [404, "unavailable", false],
  [429, "rate-limit", false],
  [507, "disk-full", false],
])("whether %i %s is final: %j", (status, code, final) => {
  expect(isRefusal(new ApiError(status, code, ""))).toBe(final);
});
