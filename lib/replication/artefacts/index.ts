import type { MeasureLabel } from "../measures/measures";
import type { Artefact } from "./artefact";
import { freezes } from "./kinds/freezes";
import { lag } from "./kinds/lag";
import { offRoad } from "./kinds/off-road";
import { passingThrough } from "./kinds/passing-through";
import { rubberBanding } from "./kinds/rubber-banding";
import { bounce, judder, shiver, wobble } from "./kinds/shaking";
import { sliding } from "./kinds/sliding";
import { snaps } from "./kinds/snaps";
import { straying } from "./kinds/straying";

/** What people see go wrong. One fault shows in several, so those that name a cause come before those that it brings. */
export const ARTEFACTS = [
  freezes,
  rubberBanding,
  snaps,
  wobble,
  bounce,
  shiver,
  judder,
  sliding,
  lag,
  offRoad,
  passingThrough,
  straying,
];

export type ArtefactKey = (typeof ARTEFACTS)[number]["key"];

/** Null for one that cannot be measured, such as bounce in a log with no height. */
export type ArtefactLevels = Record<ArtefactKey, number | null>;

export function artefactNamed(key: string): Artefact<ArtefactKey> {
  const artefact = ARTEFACTS.find((each) => each.key === key);
  if (!artefact) throw new RangeError(`No artefact is declared as ${key}.`);
  return artefact;
}

export function hasSizeOnScreen({ momentUnit }: Artefact): boolean {
  return momentUnit === "m";
}

export function onScreenMeasure({ key, label, unit }: Artefact): MeasureLabel {
  return {
    key: `${key}Degrees`,
    label: `${label} on screen`,
    unit: unit.replace("m", "°"),
    description: `The measure \`${key}\` in degrees of view from the camera.`,
  };
}

/** As columns of a table: each artefact, and then the sizes on screen. */
export const ARTEFACT_MEASURES: MeasureLabel[] = [
  ...ARTEFACTS.map(({ key, label, unit, description }) => ({ key, label, unit, description })),
  ...ARTEFACTS.filter(hasSizeOnScreen).map(onScreenMeasure),
];
