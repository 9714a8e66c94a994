import { Color, LinearSRGBColorSpace, Vector3 } from "three";

/** Red, green and blue as the screen shows them. The scene's shaders do no colour conversion. */
export type Rgb = readonly [number, number, number];

export function rgb(css: string): Rgb {
  const { r, g, b } = new Color().setStyle(css, LinearSRGBColorSpace);
  return [r, g, b];
}

export function shade([red, green, blue]: Rgb, factor: number): Rgb {
  return [red * factor, green * factor, blue * factor];
}

export const TOWARDS_SUN = new Vector3(-0.56, -0.38, 0.74).normalize();
export const HAZE_CSS = "#cfe2ee";
export const HAZE = rgb(HAZE_CSS);

/** Cars and scenery are modelled for a car of this length, and scaled together. */
export const MODEL_CAR_LENGTH = 4.5;

/**
 * Flat things take a fixed depth behind everything solid, and not their true one. They then never fight for depth,
 * however far away.
 */
export const DEPTH = { solids: 0.8, tarmac: 0.82, verge: 0.88, ground: 0.94, hills: 0.96, sky: 0.99 };
export const ROAD_DEPTH_RANGE = 0.05;

export const DRAW_ORDER = { road: 1, ground: 2, hills: 3, sky: 4, shadows: 5, marks: 6, ghosts: 7 };

export const glslVector = (values: Iterable<number>): string =>
  `vec3(${Array.from(values, (value) => value.toFixed(4)).join(", ")})`;
export const glslColour = (css: string): string => glslVector(rgb(css));
