import fc from "fast-check";
import { expect, test } from "vitest";
import { distanceBetween, pathThrough, pointAlong, shifted } from "@/lib/clip/geometry";
import { circuitRoad } from "../car/track";
import { nearestFinder } from "../measures/nearest";
import { mapRoad } from "./road-map";

test("no point of a path is nearer than the one found, even if points repeat", () => {
  const point = fc.record({ x: fc.integer({ min: -9, max: 9 }), y: fc.integer({ min: -9, max: 9 }) });
  fc.assert(
    fc.property(fc.array(point, { minLength: 2, maxLength: 60, size: "max" }), point, (points, target) => {
      const path = pathThrough(points);
      const gapAt = (along) => distanceBetween(pointAlong(path, along), target);
      const gaps = Array.from({ length: 500 }, (_, index) => gapAt((path.length * index) / 499));
      expect(gapAt(nearestFinder(path)(target))).toBeLessThanOrEqual(Math.min(...gaps) + 1e-9);
    }),
    { seed: 1 },
  );
});

test("a place on the circuit is found again from its point", () => {
  const map = mapRoad(circuitRoad(14));
  for (let along = 1; along < map.length; along += 7) {
    const centre = map.at(along);
    const place = map.locate(shifted(centre, centre.heading, 0, 3));
    expect(Math.hypot(place.along - along, place.left - 3)).toBeLessThan(0.02);
  }
});

test("an open road carries straight on past its ends", () => {
  const map = mapRoad({
    centreLine: [
      { x: 0, y: 0 },
      { x: 10, y: 0 },
    ],
    closed: false,
  });
  expect(map.at(25)).toMatchObject({ x: 25, y: 0 });
  expect(map.locate({ x: -5, y: 2 })).toEqual({ along: -5, left: 2 });
});
