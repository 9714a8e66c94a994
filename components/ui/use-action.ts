"use client";

import { useRouter } from "next/navigation";
import { useState, useTransition } from "react";
import { explain } from "@/lib/browser/explain";

export interface Action {
  /** Runs the work, then reloads the page's data. A failure ends up in `error`, in the words that `describe` gives. */
  run: (work: () => Promise<unknown>, describe?: (failure: unknown) => string) => void;
  pending: boolean;
  error: string | null;
}

export function useAction(): Action {
  const router = useRouter();
  // The work is no transition: React would keep every other one pending with it, even the sign-in that it waits for.
  const [working, setWorking] = useState(false);
  const [refreshing, startTransition] = useTransition();
  const [error, setError] = useState<string | null>(null);
  const run: Action["run"] = async (work, describe = explain) => {
    setError(null);
    setWorking(true);
    try {
      await work();
      startTransition(() => router.refresh());
    } catch (failure) {
      setError(describe(failure));
    }
    setWorking(false);
  };
  return { run, pending: working || refreshing, error };
}
