import { comparison } from "./comparison";
import { degradation } from "./degradation";
import { detection } from "./detection";
import { drive } from "./drive";
import type { Method } from "./method";
import { pair } from "./pair";
import { single } from "./single";

export const METHODS: readonly Method[] = [single, degradation, pair, detection, comparison, drive];

/** That of a protocol which names none. */
export const USUAL_METHOD = single;

export const METHOD_NAMES = METHODS.map(({ name }) => name);

function runAdaptively(method: Method): Method {
  if (!method.adaptive) return method;
  const { trials, analysis, words } = method.adaptive;
  return { ...method, trials, analysis, settings: [], words: { ...method.words, shown: words.shown } };
}

const ADAPTIVE_METHODS = METHODS.map(runAdaptively);

/** Of a protocol, or of anything else that names one. */
export function methodOf({ method, adaptive }: { method: string; adaptive?: object }): Method {
  const found = (adaptive ? ADAPTIVE_METHODS : METHODS).find(({ name }) => name === method);
  if (!found) throw new RangeError(`No method is declared as ${method}.`);
  return found;
}
