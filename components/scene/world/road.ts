import { BufferGeometry, Float32BufferAttribute, Group, MathUtils } from "three";
import type { Point } from "@/lib/clip/clip";
import { shifted } from "@/lib/clip/geometry";
import { DEPTH, DRAW_ORDER, ROAD_DEPTH_RANGE } from "../drawing/look";
import type { Materials } from "../drawing/materials";
import { orderedMesh } from "../drawing/meshes";
import { START_STRETCH } from "../drawing/road-shaders";
import type { RoadSamples } from "./course";

const KERB_WIDTH = 1.1;
/** The verge begins inside the white line, so that where the road crosses itself tarmac covers the line too. */
const VERGE_INSET = 0.6;
/** Grass beyond the kerb or gravel, in which their edge fades out. */
const VERGE_FRINGE = 1.2;
/** The shaders' dashes and kerbs repeat within this length. */
const PATTERN_LENGTH = 10;

const SURFACES = ["start", "tarmac", "verge"] as const;

export interface BuiltRoad {
  group: Group;
  /** Up one verge's outer edge and back down the other's. */
  outline: Point[];
}

/** Three ribbons: the tarmac and a verge on each side. The shaders paint all their markings. */
export function createRoad({ stations, spacing, halfWidth, runOff }: RoadSamples, materials: Materials): BuiltRoad {
  const positions: number[] = [];
  const lanes: number[] = [];
  const trims: number[] = [];
  const indices: Record<"tarmac" | "start" | "verge", number[]> = { start: [], tarmac: [], verge: [] };
  const edges: Record<"left" | "right", Point[]> = { left: [], right: [] };
  const halfLength = (spacing * (stations.length - 1)) / 2;
  const stretch = (Math.ceil(halfLength / PATTERN_LENGTH) * PATTERN_LENGTH) / halfLength;

  for (const side of [0, 1, -1]) {
    for (const [index, station] of stations.entries()) {
      const along = station.along * stretch;
      const kerb = KERB_WIDTH * MathUtils.smoothstep(Math.abs(station.bend), 1 / 105, 1 / 95);
      const gravel = (runOff - 1.2) * MathUtils.smoothstep(-side * station.bend, 1 / 130, 1 / 45);
      const racingLine = halfWidth * 0.5 * Math.tanh(station.bend * 30);
      const [inner, outer] = [halfWidth - VERGE_INSET, halfWidth + Math.max(kerb, gravel) + VERGE_FRINGE];
      const depth = (side ? DEPTH.verge : DEPTH.tarmac) + (ROAD_DEPTH_RANGE * index) / stations.length;
      const first = positions.length / 3;
      for (const left of side ? [side * inner, side * outer] : [-inner, inner]) {
        const { x, y } = shifted(station, station.heading, 0, left);
        positions.push(x, y, 0);
        lanes.push(left, along, left - racingLine, depth);
        trims.push(halfWidth, kerb, gravel);
      }
      if (side) edges[side > 0 ? "left" : "right"].push(shifted(station, station.heading, 0, side * outer));
      const atStart = along > START_STRETCH.from && along - spacing < START_STRETCH.to;
      const surface = side ? indices.verge : atStart ? indices.start : indices.tarmac;
      if (index > 0) surface.push(first - 2, first - 1, first, first, first - 1, first + 1);
    }
  }

  const attributes = {
    position: new Float32BufferAttribute(positions, 3),
    laneAndDepth: new Float32BufferAttribute(lanes, 4),
    trimWidths: new Float32BufferAttribute(trims, 3),
  };
  const meshes = SURFACES.map((surface) => {
    const geometry = Object.assign(new BufferGeometry(), { attributes }).setIndex(indices[surface]);
    return orderedMesh(geometry, materials[surface], DRAW_ORDER.road);
  });
  return { group: new Group().add(...meshes), outline: [...edges.left, ...edges.right.toReversed()] };
}
