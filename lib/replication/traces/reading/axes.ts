export interface Axes {
  label: string;
  /** The file's axis that lies on the ground beside x. */
  second: "y" | "z";
  /** -1 where that axis, seen from above, is a quarter turn clockwise from x: taken as it is, the drive is mirrored. */
  sign: 1 | -1;
  unit: "m" | "cm";
  /** The heading, anticlockwise from x, of a car whose yaw the engine gives. */
  heading(yaw: number): number;
}

export const AXES = {
  map: {
    label: "Map: x and y, z up, right-handed",
    second: "y",
    sign: 1,
    unit: "m",
    heading: (yaw) => yaw,
  },
  unreal: {
    label: "Unreal: x and y, z up, left-handed",
    second: "y",
    sign: -1,
    unit: "cm",
    heading: (yaw) => -yaw,
  },
  unity: {
    label: "Unity: x and z, y up, left-handed",
    second: "z",
    sign: 1,
    unit: "m",
    heading: (yaw) => Math.PI / 2 - yaw,
  },
  godot: {
    label: "Godot: x and z, y up, right-handed",
    second: "z",
    sign: -1,
    unit: "m",
    heading: (yaw) => Math.PI / 2 + yaw,
  },
} satisfies Record<string, Axes>;

export type AxesName = keyof typeof AXES;
export const AXES_NAMES = Object.keys(AXES) as AxesName[];
