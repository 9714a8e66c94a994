import { expect, test } from "vitest";
import { traceSettingsSchema } from "../settings";
import { bendAs, read } from "../testing/files";
import { namingControls, traceWords } from "./flags";

test("the command line has every choice, and no default", () => {
  const settings = traceSettingsSchema.parse({
    columns: { x: "Pos A", car: "who" },
    units: { position: "dm" },
    car: "7",
    toSeconds: 8,
  });
  expect(traceWords("-a.csv", settings, "trace").join("|")).toBe(
    "ghostlap|trace|./-a.csv|--no-log|--x|Pos A|--car-column|who|--position-unit|dm|--car|7|--to|8",
  );
});

test.each([
  ["t,a,b", "trace", "choose its columns (under “X” and “Y”, or “Latitude” and “Longitude”)"],
  ["t,x,z", "trace", "unity or godot (under “Axes”)"],
  ["a,x,y", "trace", "choose its column (under “Time”), or give the rate of its rows (under “Frame rate”)"],
  ["t,x_km,y_km", "trace", "check the units (under “Position unit” and “Time unit”)"],
  ["t,true_x,true_y", "log", "choose its columns (under “Replica x”)"],
])("the refusal of %s names the form's controls", async (header, kind, advice) => {
  const { message } = await read(
    bendAs(header, (p) => [p.time, p.x, p.y]),
    {},
    kind,
  ).catch((error) => error);
  expect(namingControls(message)).toContain(advice);
});
