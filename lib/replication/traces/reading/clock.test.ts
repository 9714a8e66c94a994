import { expect, test } from "vitest";
import { clockSeconds } from "./clock";

const NOON = Date.UTC(2024, 4, 31, 12) / 1000;

test.each([
  "12:00:00.5",
  "12:00:00.5Z",
  "12:00:00.5+00",
  "12:00:00.5 UTC",
  "14:00:00,5+02",
  "07:00:00.5-05",
  "17:30:00.5+05:30",
  "08:30:00.5 -0330",
])("%s is half a second past noon in UTC", (time) => expect(clockSeconds(`2024-05-31 ${time}`)).toBe(NOON + 0.5));

test.each(["+0", "+053", "+05:", "+25", " CET"])("the zone %j is not read", (zone) => {
  expect(clockSeconds(`2024-05-31T12:00:00${zone}`)).toBeNull();
});
