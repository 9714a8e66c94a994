import { ARTEFACT_MEASURES } from "../artefacts";
import { MEASURES, type MeasureLabel, type Measures } from "../measures/measures";
import { driving } from "./driving";
import { field } from "./field/field";
import { photoFinish } from "./photo-finish";
import { pursuit } from "./pursuit/pursuit";
import { remoteDriver } from "./remote-driver/remote-driver";
import type { Scenario } from "./scenario";

export const SCENARIOS = [pursuit, remoteDriver, photoFinish, driving, field];

export function scenarioOf(recipe: { scenario: string }): Scenario {
  const scenario = SCENARIOS.find(({ name }) => name === recipe.scenario);
  if (!scenario) throw new RangeError(`No scenario is declared as ${recipe.scenario}.`);
  return scenario;
}

type Sorted = { scenario?: string };

export function showsReplicas({ scenario }: Sorted): boolean {
  return !scenario || scenarioOf({ scenario }).showsReplicas === true;
}

/** Every measure that these recipes can have: their scenarios' own first, and then a car's. */
export function measuresFor(recipes: readonly Sorted[]): MeasureLabel[] {
  const used = SCENARIOS.filter(({ name }) => recipes.some(({ scenario }) => scenario === name));
  const all = [...used.flatMap(({ measures }) => measures), ...MEASURES];
  return all.filter(({ key }, index) => all.findIndex((other) => other.key === key) === index);
}

export const EVERY_MEASURE = measuresFor(SCENARIOS.map(({ name }) => ({ scenario: name })));

export interface Measured {
  recipe: Sorted;
  measures: Measures;
}

/** The measures that any of these results has. */
export function measuresIn(results: readonly Measured[]): MeasureLabel[] {
  const declared = [...measuresFor(results.map(({ recipe }) => recipe)), ...ARTEFACT_MEASURES];
  return declared.filter(({ key }) => results.some(({ measures }) => key in measures));
}

const LEADING = ["packetsPerSecond", "bytesPerSecond", "meanError", "maxError", "jumps", "maxJump"];

/** The few to show where there is no room for all. */
export function leadingMeasures(results: readonly Measured[]): MeasureLabel[] {
  const isOwn = (measure: MeasureLabel): boolean => ![...MEASURES, ...ARTEFACT_MEASURES].includes(measure);
  const leading = measuresIn(results).filter((measure) => isOwn(measure) || LEADING.includes(measure.key));
  return leading.slice(0, LEADING.length);
}
