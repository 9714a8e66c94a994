import { useEffect, useRef, useState } from "react";
import type { RecipeInput } from "@/lib/replication/recipe";
import { SimulationWorker } from "./simulation";
import type { Progress, RunOutcome, TaskName, TaskResult } from "./simulation-tasks";

export function useWorker(): SimulationWorker {
  const [worker] = useState(() => new SimulationWorker());
  useEffect(() => () => worker.stop(), [worker]);
  return worker;
}

export interface Runs<Recipe> {
  /** One for each recipe, once there are any. While `pending`, they are of earlier recipes. */
  outcomes: RunOutcome[];
  /** The recipes that gave them. */
  recipes: Recipe[];
  pending: boolean;
}

/** Simulates recipes whenever they change. Of the changes made during a run, only the last is simulated. */
export function useRuns<Recipe extends RecipeInput>(recipes: readonly Recipe[]): Runs<Recipe> {
  const worker = useWorker();
  const wanted = JSON.stringify(recipes);
  const [last, setLast] = useState<Omit<Runs<Recipe>, "pending"> & { of: string }>({
    of: "",
    outcomes: [],
    recipes: [],
  });
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    let stale = false;
    queue.current = queue.current.then(async () => {
      if (stale) return;
      const recipes: Recipe[] = JSON.parse(wanted);
      const outcomes = await worker
        .run("runs", recipes)
        .catch(({ message }: Error) => recipes.map(() => ({ error: message })));
      if (outcomes && !stale) setLast({ of: wanted, outcomes, recipes });
    });
    return () => {
      stale = true;
    };
  }, [worker, wanted]);
  return { ...last, pending: last.of !== wanted };
}

export interface Task<Input, Result> {
  start: (input: Input) => void;
  cancel: () => void;
  /** Null unless it is running. */
  progress: Progress | null;
  /** The last that finished, which a cancelled one leaves in place. */
  finished: { input: Input; result: Result } | null;
  error: string | null;
}

/** Long work in a worker of its own. */
export function useTask<Name extends TaskName, Input>(name: Name): Task<Input, TaskResult<Name>> {
  const worker = useWorker();
  const [progress, setProgress] = useState<Progress | null>(null);
  const [finished, setFinished] = useState<{ input: Input; result: TaskResult<Name> } | null>(null);
  const [error, setError] = useState<string | null>(null);
  const start = async (input: Input): Promise<void> => {
    setError(null);
    setProgress({ done: 0, total: 0 });
    try {
      const result = await worker.run(name, input, setProgress);
      if (!result) return;
      setFinished({ input, result });
    } catch (failure) {
      setError((failure as Error).message);
    }
    setProgress(null);
  };
  const cancel = (): void => {
    worker.stop();
    setProgress(null);
  };
  return { start, cancel, progress, finished, error };
}
