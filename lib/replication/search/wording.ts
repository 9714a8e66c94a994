import { ARTEFACTS } from "../artefacts";
import { amountText } from "../artefacts/wording";
import { ratingText } from "../rating/wording";
import type { SearchResult, TriedSetting } from "./search";

/** Ends the sentence "On every run, a finalist…". */
export function goalText({ goal, current }: Pick<SearchResult, "goal" | "current">): string {
  if (goal.kind === "as it stands")
    return current ? "has no artefact worse than yours by enough to matter" : "has no artefact large enough to matter";
  const limits = ARTEFACTS.flatMap(({ key, label, unit }) => {
    const most = goal.most[key];
    return most === undefined ? [] : `${label.toLowerCase()} at most ${amountText(most, unit)}`;
  });
  const aims = [
    goal.minRating !== null && `is rated ${goal.minRating} or more`,
    limits.length > 0 && `has ${limits.join(", ")}`,
  ];
  return aims.filter(Boolean).join(", and ");
}

/** As a share of the recipe's own. Null where the recipe has no scheme of its own, or its log does not give the bytes. */
export function changeInBytes({ measures }: TriedSetting, { current }: Pick<SearchResult, "current">): number | null {
  const before = current?.measures.bytesPerSecond;
  return before ? Number(measures.bytesPerSecond) / before - 1 : null;
}

export function changeText(setting: TriedSetting, result: Pick<SearchResult, "current">): string {
  const share = setting === result.current ? null : changeInBytes(setting, result);
  return share?.toLocaleString("en-GB", { style: "percent", signDisplay: "exceptZero" }) ?? "";
}

export function worstRatingText({ rating }: TriedSetting): string {
  return rating ? ratingText(rating) : "outside the rated range";
}

export function settingsText({ settings }: TriedSetting): string {
  return settings.map(({ path, value }) => `${path} ${value}`).join(", ");
}
