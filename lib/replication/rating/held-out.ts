import { groupBy } from "@/lib/arrays";

/** With more parts than this, several are left out together, so that a large study takes no more fits than a small one. */
const MOST_FITS = 40;
const FEWEST_TO_FIT = 3;

/**
 * For each item, the prediction of a fit that saw nothing of its part. An item in no part is in every fit, and has no
 * prediction. Nor has one whose part leaves too few others.
 */
export function heldOutPredictions<Item, Prediction>(
  items: readonly Item[],
  partOf: (item: Item) => string | null,
  fit: (seen: readonly Item[]) => (unseen: Item) => Prediction,
): (Prediction | null)[] {
  const parts = [...groupBy(items, partOf)].flatMap(([part, members]) => (part === null ? [] : [members]));
  const predictions = new Map<Item, Prediction>();
  for (let turn = 0; turn < Math.min(parts.length, MOST_FITS); turn++) {
    const unseen = new Set(parts.filter((_, at) => at % MOST_FITS === turn).flat());
    const seen = items.filter((item) => !unseen.has(item));
    if (seen.length < FEWEST_TO_FIT) continue;
    const predict = fit(seen);
    for (const item of unseen) predictions.set(item, predict(item));
  }
  return items.map((item) => predictions.get(item) ?? null);
}
