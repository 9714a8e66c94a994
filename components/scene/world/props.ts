// Each prop is modelled about its own origin. Those that face the road face -y.
import { itemAt } from "@/lib/arrays";
import type { Random } from "@/lib/maths/random";
import { type Rgb, rgb, shade } from "../drawing/look";
import { type Corner, circleOutline, type ShapeBuilder } from "../drawing/shape-builder";

export interface PropModel {
  /** Of a cylinder that holds it. */
  radius: number;
  height: number;
  /** A building's half length and half depth, for its shadow. Other shadows are round. */
  footprint?: [number, number];
  draw(shape: ShapeBuilder, random: Random): void;
}

const BARK = rgb("#6b4e36");
const CONCRETE = rgb("#c9cbcc");
export const WHITE = rgb("#eceeed");
const STEEL = rgb("#59626e");
const WINDOW = rgb("#35597a");
export const TEAM_COLOURS = ["#2769b8", "#e9b52a", "#1f9a8a", "#e57a2b", "#39424f"].map(rgb);
const NEEDLES = ["#2c6b3c", "#357843", "#2a6245"].map(rgb);
const LEAVES = ["#569c38", "#6ba83c", "#468d3b", "#86b23f", "#4f9444", "#b3b043"].map(rgb);
const SKINS = ["#f0c6a0", "#d39a6c", "#96613f"].map(rgb);
const CLOTHES = ["#e9e6df", "#d9594a", "#e8c25a", "#4c86c9", "#35404f", "#8fb7d9", "#e3925a"].map(rgb);

const pick = (colours: Rgb[], random: Random): Rgb => itemAt(colours, Math.floor(random() * colours.length));

function addTrunk(shape: ShapeBuilder, height: number): void {
  shape.lathe(3, [
    [0.34, 0, shade(BARK, 0.9)],
    [0.24, height, shade(BARK, 0.6)],
  ]);
}

function addCrown(shape: ShapeBuilder, leaf: Rgb, radius: number, [x, y, z]: Corner): void {
  shape.lathe(
    6,
    [
      [radius * 0.3, z - radius * 0.8, shade(leaf, 0.6)],
      [radius, z - radius * 0.25, shade(leaf, 0.82)],
      [radius * 0.8, z + radius * 0.5, leaf],
      [0, z + radius * 0.95, shade(leaf, 1.14)],
    ],
    [x, y],
  );
}

export const CONIFER: PropModel = {
  radius: 2.3,
  height: 8.5,
  draw(shape, random) {
    const needle = pick(NEEDLES, random);
    addTrunk(shape, 1.4);
    for (const [radius, from, to] of [
      [2.3, 1.2, 5],
      [1.8, 3.2, 6.8],
      [1.2, 5.3, 8.5],
    ] as const) {
      shape.lathe(6, [
        [radius, from, shade(needle, 1.1)],
        [0, to, shade(needle, to < 8 ? 0.6 : 1.25)],
      ]);
    }
  },
};

export const BROADLEAF: PropModel = {
  radius: 3.2,
  height: 6.8,
  draw(shape, random) {
    const leaf = pick(LEAVES, random);
    addTrunk(shape, 2.8);
    addCrown(shape, leaf, 2.5, [-0.4, 0, 4.4]);
    addCrown(shape, shade(leaf, 1.08), 1.7, [1.4, 0.5, 3.4]);
  },
};

export const BUSH: PropModel = {
  radius: 1.2,
  height: 1.7,
  draw: (shape, random) => addCrown(shape, pick(LEAVES, random), 1.2, [0, 0, 0.55]),
};

export const MARQUEE: PropModel = {
  radius: 2.9,
  height: 3.8,
  footprint: [1.8, 1.8],
  draw(shape, random) {
    const canvas = pick(TEAM_COLOURS, random);
    const square = (half: number, z: number): Corner[] => [
      [-half, -half, z],
      [half, -half, z],
      [half, half, z],
      [-half, half, z],
    ];
    shape.band(square(1.8, 0), square(1.8, 2), () => WHITE);
    shape.band(square(2, 2), square(1, 2.9), () => canvas);
    shape.band(square(1, 2.9), square(0, 3.8), () => WHITE);
  },
};

/** A body of two slanted faces, which shows from the side as well as the front, and a head. */
function addSpectator(shape: ShapeBuilder, [x, y, z]: Corner, random: Random): void {
  const [clothes, neck] = [pick(CLOTHES, random), z + 0.6 + 0.2 * random()];
  const [front, top]: [Corner, Corner] = [
    [x, y - 0.3, z],
    [x, y + 0.05, neck],
  ];
  shape.face([[x - 0.42, y + 0.25, z], front, top, [x - 0.3, y + 0.3, neck]], clothes);
  shape.face([front, [x + 0.42, y + 0.25, z], [x + 0.3, y + 0.3, neck], top], clothes);
  const head = circleOutline(5, 0.2).map(([across, up]): Corner => [x + across, y + 0.1 + up * 0.4, neck + 0.17 + up]);
  shape.face(head, pick(SKINS, random));
}

const STAND = { half: 8, rows: 6, seats: 13 };

export const GRANDSTAND: PropModel = {
  radius: 9,
  height: 7.6,
  footprint: [STAND.half, 3.6],
  draw(shape, random) {
    const { half, rows, seats } = STAND;
    const blue = itemAt(TEAM_COLOURS, 0);
    shape.box([-half, -3.6, 0], [half, -3.4, 1.3], blue, WHITE);
    for (let row = 0; row < rows; row++) {
      const [y, z] = [row * 1.1 - 3.4, 0.9 + row * 0.6];
      shape.box([-half, y, 0], [half, y + 1.1, z], STEEL, shade(STEEL, 1.25));
      for (let seat = 0; seat < seats; seat++) {
        if (random() < 0.15 || seat === (seats - 1) / 2) continue;
        const x = -half + ((seat + 0.35 + 0.3 * random()) * 2 * half) / seats;
        addSpectator(shape, [x, y + 0.35, z], random);
      }
    }
    shape.box([-half, 3.2, 0], [half, 3.6, 6.7], CONCRETE);
    for (let panel = 0; panel < 8; panel++) {
      const [from, to] = [-half + panel * 2, -half + panel * 2 + 2];
      const roof: Corner[] = [
        [from, 0, 7.6],
        [to, 0, 7.6],
        [to, 3.6, 6.7],
        [from, 3.6, 6.7],
      ];
      shape.face(roof, panel % 2 ? WHITE : blue);
      shape.face(roof.toReversed(), panel % 2 ? WHITE : blue);
    }
  },
};

export const PIT_GARAGES: PropModel = {
  radius: 8.6,
  height: 6,
  footprint: [8, 3],
  draw(shape, random) {
    shape.box([-8, -3, 0], [8, 3, 3.2], WHITE, shade(CONCRETE, 0.8));
    for (const x of [-7.5, -3.5, 0.5, 4.5]) {
      shape.box([x, -3.2, 0], [x + 3, -3, 2.3], STEEL);
      shape.box([x, -3.3, 2.3], [x + 3, -3, 3], pick(TEAM_COLOURS, random));
    }
    shape.box([-7, -1.6, 3.2], [7, 2.6, 5.1], WINDOW);
    shape.box([-7.5, -2.1, 5.1], [7.5, 3, 5.5], WHITE, shade(WHITE, 0.92));
    for (const x of [-5, 2.5]) shape.box([x, 0, 5.5], [x + 2, 1.4, 6], CONCRETE);
  },
};
