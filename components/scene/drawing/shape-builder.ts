import { BufferGeometry, Float32BufferAttribute, Vector3 } from "three";
import { itemAt } from "@/lib/arrays";
import type { Point } from "@/lib/clip/clip";
import { type Rgb, TOWARDS_SUN } from "./look";

export type Corner = readonly [number, number, number];
/** The fourth number is the material's to interpret: opacity for a shadow, finish for a car. */
export type Tint = Rgb | readonly [number, number, number, number];

export interface Placement extends Point {
  heading: number;
  scale: number;
}

const SKY_LIGHT: Rgb = [0.58, 0.63, 0.72];
const SUN_LIGHT: Rgb = [0.6, 0.53, 0.38];

/** Gathers many shapes into one geometry, and can bake the sun's light into their colours. */
export class ShapeBuilder {
  /** Where the shapes that follow stand. */
  placement: Placement = { x: 0, y: 0, heading: 0, scale: 1 };
  private readonly positions: number[] = [];
  private readonly tints: number[] = [];
  private readonly indices: number[] = [];

  constructor(private readonly lighting: "baked" | "none") {}

  private place([ahead, left, up]: Corner): Vector3 {
    const { x, y, heading, scale } = this.placement;
    const [cos, sin] = [Math.cos(heading) * scale, Math.sin(heading) * scale];
    return new Vector3(x + ahead * cos - left * sin, y + ahead * sin + left * cos, up * scale);
  }

  /** A convex face, anticlockwise as seen, in one tint or with one for each corner. */
  face(corners: Corner[], tint: Tint | ((corner: number) => Tint)): void {
    const placed = corners.map((corner) => this.place(corner));
    const diagonal = (from: number): Vector3 =>
      itemAt(placed, (from + 2) % placed.length)
        .clone()
        .sub(itemAt(placed, from));
    const sun = Math.max(0, diagonal(0).cross(diagonal(1)).normalize().dot(TOWARDS_SUN));
    const light = (channel: 0 | 1 | 2): number =>
      this.lighting === "baked" ? SKY_LIGHT[channel] + SUN_LIGHT[channel] * sun : 1;
    const first = this.positions.length / 3;
    for (const [index, { x, y, z }] of placed.entries()) {
      const [red, green, blue, fourth = 0] = typeof tint === "function" ? tint(index) : tint;
      this.positions.push(x, y, z);
      this.tints.push(red * light(0), green * light(1), blue * light(2), fourth);
      if (index >= 2) this.indices.push(first, first + index - 1, first + index);
    }
  }

  /** Joins two rings of corners, which run anticlockwise as seen from beyond the second. */
  band(from: Corner[], to: Corner[], tintOf: (side: number, corner: number) => Tint): void {
    for (const [side, corner] of from.entries()) {
      const next = (side + 1) % from.length;
      const corners = [corner, itemAt(from, next), itemAt(to, next), itemAt(to, side)];
      // A ring that has shrunk to a point leaves triangles.
      if (itemAt(to, side).every((value, axis) => value === itemAt(to, next)[axis])) corners.pop();
      this.face(corners, (index) => tintOf(side, index));
    }
  }

  /** Between two opposite corners, the lower first. It has no underside. */
  box([x0, y0, z0]: Corner, [x1, y1, z1]: Corner, tint: Tint, topTint = tint): void {
    const ringAt = (z: number): Corner[] => [
      [x0, y0, z],
      [x1, y0, z],
      [x1, y1, z],
      [x0, y1, z],
    ];
    this.band(ringAt(z0), ringAt(z1), () => tint);
    this.face(ringAt(z1), topTint);
  }

  /** Turns an outline about the upright axis, from the bottom up. Each entry is a radius, a height and a tint. */
  lathe(sides: number, outline: [number, number, Tint][], [x, y]: [number, number] = [0, 0]): void {
    const ringOf = ([radius, z]: [number, number, Tint]): Corner[] =>
      circleOutline(sides, radius).map(([along, across]) => [x + along, y + across, z]);
    for (const [index, upper] of outline.slice(1).entries()) {
      const lower = itemAt(outline, index);
      this.band(ringOf(lower), ringOf(upper), (_, corner) => (corner < 2 ? lower : upper)[2]);
    }
  }

  build(): BufferGeometry {
    return new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.positions, 3))
      .setAttribute("tint", new Float32BufferAttribute(this.tints, 4))
      .setIndex(this.indices);
  }
}

export function circleOutline(sides: number, radius: number): [number, number][] {
  return Array.from({ length: sides }, (_, side) => {
    const angle = (2 * Math.PI * side) / sides;
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}
