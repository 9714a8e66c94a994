import { composeClip } from "@/lib/clip/compose";
import { encodeClip } from "@/lib/clip/encode";
import type { View } from "@/lib/clip/view";
import { InputError, parseInput } from "@/lib/input-error";
import type { RehearsalInput } from "@/lib/rehearsal/rehearse";
import { rehearsalSchema } from "@/lib/rehearsal/settings";
import { sweep } from "@/lib/replication/library/whole-runs";
import { type Recipe, recipeSchema } from "@/lib/replication/recipe";
import type { Run } from "@/lib/replication/run";
import type { SearchAim } from "@/lib/replication/search/goal";
import { searchPlanSchema } from "@/lib/replication/search/plan";
import { runSearch } from "@/lib/replication/search/search";
import { createSimulator, type Loader } from "@/lib/replication/simulate";
import type { SweepInput } from "@/lib/replication/sweep-plan";
import { type InspectRequest, inspectFile } from "@/lib/replication/traces/library/inspect";
import { tuneGains } from "@/lib/replication/tune-gains";
import { apiBlob } from "./api";
import { explain } from "./explain";

export type OnProgress = (done: number, total: number) => void;

// Uploads are named by their hash, so they never change.
const uploads = new Map<string, Uint8Array>();

export const loader: Loader = async (source) => {
  if (!("asset" in source)) throw new InputError(`a recipe here cannot name a file: upload ${source.file} instead`);
  const bytes =
    uploads.get(source.asset) ??
    new Uint8Array(await (await apiBlob("GET /assets/{hash}", { params: { hash: source.asset } })).arrayBuffer());
  uploads.set(source.asset, bytes);
  return bytes;
};

function readRecipe(recipe: unknown): Recipe {
  const lacksFile = recipeSchema.safeParse(recipe).error?.issues.find(({ path }) => path.at(-1) === "asset");
  // The schema's own message offers a path, which only the command line takes.
  if (lacksFile) throw new InputError(`choose a file for the ${String(lacksFile.path[0])}.`);
  return parseInput(recipeSchema, recipe);
}

const simulator = createSimulator(loader);

export type RunOutcome = { run: Run; error?: undefined } | { run?: undefined; error: string };

async function outcomeOf(recipe: unknown): Promise<RunOutcome> {
  try {
    return { run: await simulator.run(readRecipe(recipe)) };
  } catch (failure) {
    return { error: explain(failure) };
  }
}

export interface SearchRequest extends SearchAim {
  plan: Recipe | SweepInput;
}

/** What the simulation worker does. Each task checks its own input. */
export const TASKS = {
  /** One recipe's failure does not stop the others. */
  async runs(recipes: unknown) {
    const outcomes: RunOutcome[] = [];
    for (const recipe of recipes as unknown[]) outcomes.push(await outcomeOf(recipe));
    return outcomes;
  },
  /** Makes clips as opening a study does, and fails for the first that cannot be made. */
  async checkClips(clips: unknown): Promise<true> {
    for (const { name, recipe, view } of clips as { name: string; recipe: unknown; view: View }[]) {
      try {
        encodeClip(composeClip(await simulator.run(readRecipe(recipe)), view));
      } catch (failure) {
        throw new InputError(`“${name}” cannot be simulated, so nothing was added: ${explain(failure)}`);
      }
    }
    return true;
  },
  sweep: (plan: unknown, onProgress: OnProgress) => sweep(plan as SweepInput, { loader, onProgress }),
  async search(input: unknown, onProgress: OnProgress) {
    const { plan, ...aim } = input as SearchRequest;
    return runSearch(parseInput(searchPlanSchema(plan, loader), plan), aim, { loader, onProgress });
  },
  tune: (recipe: unknown, onProgress: OnProgress) => tuneGains(readRecipe(recipe), { loader, onProgress }),
  inspectFile: (request: unknown) => inspectFile(request as InspectRequest),
  async rehearse(input: unknown, onProgress: OnProgress) {
    const { rehearse } = await import("@/lib/rehearsal/rehearse");
    const { settings, ...rest } = input as RehearsalInput;
    return rehearse({ ...rest, settings: parseInput(rehearsalSchema, settings) }, { loader, onProgress });
  },
};

export type TaskName = keyof typeof TASKS;
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

export interface Progress {
  done: number;
  total: number;
}

export type Reply = { progress: Progress } | { result: unknown } | { error: string };
