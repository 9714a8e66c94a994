import { sameSettings } from "@/lib/design/settings";
import { type Bench, benchSchema } from "./bench";
import { EXAMPLES } from "./examples";

export interface Setup {
  bench: Bench;
  /** The user's own settings that an example or a link last took the place of. */
  earlier: Bench | null;
}

interface Kept extends Setup {
  /** What the address was last given. */
  fragment: string;
}

const KEY = "ghostlap-workbench";

const recipesOf = ({ replicas }: Bench): unknown => replicas.map(({ recipe }) => recipe);
const sameRecipes = (first: Bench, second: Bench): boolean => sameSettings(recipesOf(first), recipesOf(second));

export function exampleOf(bench: Bench): (typeof EXAMPLES)[number] | undefined {
  return EXAMPLES.find((example) => sameRecipes(example.bench, bench));
}

/** `bench` in the place of a setup. An example is no work of the user's, so it is not kept to return to. */
export function replacing(last: Setup | null, bench: Bench): Setup {
  const isOwn = last && !exampleOf(last.bench) && !sameRecipes(last.bench, bench);
  const earlier = isOwn ? last.bench : (last?.earlier ?? null);
  return { bench, earlier: earlier && !sameRecipes(earlier, bench) ? earlier : null };
}

/** It may lack a file, which the user has gone to the library for. Any other fault comes from another release. */
function isUsable(bench: Bench): boolean {
  return benchSchema.safeParse(bench).error?.issues.every(({ path }) => path.at(-1) === "asset") ?? true;
}

/** What this browser tab last had in the workbench. */
export function kept(): Kept | null {
  const last: Kept | null = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  return last && isUsable(last.bench) && (!last.earlier || isUsable(last.earlier)) ? last : null;
}

export function keep(setup: Kept): void {
  sessionStorage.setItem(KEY, JSON.stringify(setup));
}
