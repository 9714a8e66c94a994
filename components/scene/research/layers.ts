import { itemAt } from "@/lib/arrays";
import type { CarMotion, Clip, ClipCar } from "@/lib/clip/clip";
import type { Zone } from "@/lib/replication/run";
import { carColour } from "../car-colours";
import { createGhosts } from "./ghosts";
import { createGroundMarks } from "./ground-marks";
import { markSize, type PacketMarker, packetMarks, trailMarks } from "./marks";
import { type BuildOverlay, joinOverlays } from "./overlay";
import { createZone } from "./zones";

const GHOST_COLOUR = "#ffffff";

/** A clip, with what only researchers know of it. */
export interface AnnotatedClip {
  clip: Clip;
  /** One for each of the clip's cars. */
  cars?: { label: string; colour?: string; packets?: PacketMarker[] }[];
  /** Translucent cars that the clip does not hold, such as the true car. Their motion is at the clip's own step. */
  ghosts?: { label: string; motion: CarMotion; colour?: string }[];
  zones?: Zone[];
}

/** Which of it is drawn. */
export type Layers = Record<"ghosts" | "trails" | "packets" | "zones", boolean>;

export interface LegendEntry {
  label: string;
  colour: string;
}

type NamedCar = ClipCar & LegendEntry;

export function solidCars({ clip, cars }: AnnotatedClip): (NamedCar & { packets: PacketMarker[] })[] {
  return clip.cars.map((car, index) => {
    const { label = `Car ${index + 1}`, colour = carColour(index), packets = [] } = cars?.[index] ?? {};
    return { ...car, label, colour, packets };
  });
}

export function ghostCars({ clip, ghosts = [] }: AnnotatedClip): NamedCar[] {
  const { length } = itemAt(clip.cars, 0);
  return ghosts.map(({ motion, label, colour = GHOST_COLOUR }) => ({ ...motion, length, label, colour }));
}

/** Cars that look and are named alike have one entry. */
export function legendOf(cars: LegendEntry[]): LegendEntry[] {
  return [...new Map(cars.map(({ label, colour }) => [label + colour, { label, colour }])).values()];
}

export function overlayOf(annotated: AnnotatedClip, layers: Layers): BuildOverlay {
  return (materials) => {
    const { clip, zones = [] } = annotated;
    const [solids, ghosts, size] = [solidCars(annotated), ghostCars(annotated), markSize(clip)];
    const [trailed, sending] = [layers.trails ? [...ghosts, ...solids] : [], layers.packets ? solids : []];
    return joinOverlays([
      ...(layers.ghosts && ghosts.length > 0 ? [createGhosts(ghosts, clip.stepSeconds, materials)] : []),
      createGroundMarks([
        ...trailed.flatMap((car) => trailMarks(car, clip.stepSeconds, size, car.colour)),
        ...sending.flatMap((car) => packetMarks(car.packets, size, car.colour)),
      ]),
      ...(layers.zones ? zones.map((zone) => createZone(zone, itemAt(solids, zone.car).colour, clip)) : []),
    ]);
  };
}
