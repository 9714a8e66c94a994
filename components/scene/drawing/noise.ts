import { DataTexture, LinearFilter, LinearMipmapNearestFilter, RepeatWrapping } from "three";
import { itemAt } from "@/lib/arrays";
import { randomStream } from "@/lib/maths/random";

const SIZE = 256;

/** For each channel, the cells across the texture and the weight of each octave: grass, tarmac, cloud. */
const CHANNELS: [number, number][][] = [
  [
    [4, 0.25],
    [16, 0.2],
    [64, 0.25],
    [256, 0.3],
  ],
  [
    [8, 0.15],
    [32, 0.15],
    [256, 0.7],
  ],
  [
    [4, 0.5],
    [8, 0.26],
    [16, 0.14],
    [32, 0.07],
    [64, 0.03],
  ],
];

function valueNoise(cells: number, purpose: string): (x: number, y: number) => number {
  const values = Float32Array.from({ length: cells * cells }, randomStream(1, `${purpose}/${cells}`));
  const at = (column: number, row: number): number => itemAt(values, (row % cells) * cells + (column % cells));
  const ease = (from: number, to: number, share: number): number =>
    from + (to - from) * share * share * (3 - 2 * share);
  return (x, y) => {
    const [column, row] = [Math.floor(x * cells), Math.floor(y * cells)];
    const across = x * cells - column;
    const below = ease(at(column, row), at(column + 1, row), across);
    return ease(below, ease(at(column, row + 1), at(column + 1, row + 1), across), y * cells - row);
  };
}

/** The scene's one texture. It tiles, and its mipmaps fade the grain with distance so that it cannot shimmer. */
export function createNoiseTexture(): DataTexture {
  const texels = new Uint8Array(SIZE * SIZE * 4).fill(255);
  for (const [channel, octaves] of CHANNELS.entries()) {
    const layers = octaves.map(([cells, weight]) => ({ noise: valueNoise(cells, `noise ${channel}`), weight }));
    for (let texel = 0; texel < SIZE * SIZE; texel++) {
      const [x, y] = [(texel % SIZE) / SIZE, Math.floor(texel / SIZE) / SIZE];
      texels[texel * 4 + channel] = 255 * layers.reduce((sum, { noise, weight }) => sum + weight * noise(x, y), 0);
    }
  }
  return Object.assign(new DataTexture(texels, SIZE, SIZE), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    // Blending two mipmaps nearly doubles the cost of a frame in software.
    minFilter: LinearMipmapNearestFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}
