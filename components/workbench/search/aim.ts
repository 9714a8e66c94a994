import { useEffect, useState } from "react";
import { itemAt } from "@/lib/arrays";
import type { SearchRequest } from "@/lib/browser/simulation-tasks";
import type { Limits } from "@/lib/replication/check/limits";
import type { RatingModel } from "@/lib/replication/rating/model-file";
import type { Bench } from "../bench";
import { sweepOf } from "../sweep-of";

export interface Chosen<Content> {
  name: string;
  content: Content;
}

/** What the form holds. It is not in the address, which has no room for a model. */
export interface AimSettings {
  aim: "no worse" | "rating" | "limits";
  among: "usual" | "sweep";
  model: Chosen<RatingModel> | null;
  minRating: number;
  limits: Chosen<Limits> | null;
}

let last: AimSettings = { aim: "no worse", among: "usual", model: null, minRating: 4, limits: null };

/** They outlive a visit to another page, as the results do. */
export function useAimSettings(): [AimSettings, (change: Partial<AimSettings>) => void] {
  const [settings, setSettings] = useState(last);
  useEffect(() => {
    last = settings;
  }, [settings]);
  return [settings, (change) => setSettings((before) => ({ ...before, ...change }))];
}

/** The search that the settings ask for, or what it still lacks. */
export function requestOf(bench: Bench, { aim, among, model, minRating, limits }: AimSettings): SearchRequest | string {
  const { recipe } = itemAt(bench.replicas, bench.selected);
  if (recipe.scenario) return "a search needs a drive, and not a scenario.";
  const swept = among === "sweep" ? { ...sweepOf(bench), recipe } : null;
  if (swept?.families.length === 0) return "include a replica that is neither the benchmark nor a log.";
  const plan = swept ?? recipe;
  if (aim === "rating") return model ? { plan, model: model.content, minRating } : "choose a model file.";
  if (aim === "limits") return limits ? { plan, limits: limits.content } : "choose a limits file.";
  return { plan };
}
