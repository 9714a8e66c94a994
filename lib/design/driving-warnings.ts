import { methodOf } from "@/lib/methods";
import type { Protocol } from "@/lib/protocol/schema";

/** By the path that each is about. */
export function aboutDriving(protocol: Protocol): [path: string, message: string | false][] {
  const { drivingIn } = methodOf(protocol);
  if (!drivingIn) return [];
  const { conditions, practice, pages, language } = protocol;
  const tasks = conditions.flatMap(({ clips }) => clips.flatMap((recipe) => drivingIn(recipe) ?? []));
  const practised = practice.flatMap((recipe) => drivingIn(recipe) ?? []);
  return [
    [
      "conditions",
      conditions.length > 0 &&
        tasks.length === 0 &&
        "The participant is a passenger in every condition, and drives none.",
    ],
    [
      "practice",
      tasks.length > 0 &&
        practice.length > 0 &&
        practised.length === 0 &&
        "No practice is driven, so nobody has to show that they can drive.",
    ],
    [
      "practice",
      practised.some(({ waitSteps }) => waitSteps > 0) &&
        "The practice has a control delay, so it may turn away people who can drive without one.",
    ],
    [
      "pages",
      /^en(-|$)/.test(language) &&
        !/\b(drive|driving|steer\w*)\b/i.test(pages.consent) &&
        "The consent page does not say that participants drive, and that their driving is recorded.",
    ],
  ];
}
