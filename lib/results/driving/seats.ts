import stringify from "safe-stable-stringify";
import { methodOf } from "@/lib/methods";
import { familiesOf, type NamedFamily } from "../conditions";
import type { StoredVersion } from "../stored";

const isDrivenThroughout = ({ members }: NamedFamily, driven: boolean): boolean =>
  members.every(({ condition, version }) =>
    condition.clips.every((recipe) => (methodOf(version.protocol).drivingIn?.(recipe) !== undefined) === driven),
  );

function clipsByLevel({ members }: NamedFamily): Map<number | null, string> {
  return new Map(
    members.map(({ condition }) => [
      condition.level,
      stringify(condition.clips.map((recipe) => ({ ...recipe, seat: null }))),
    ]),
  );
}

/** The families that differ only in the participant's seat, at every level that they share: the watched, then the driven. */
export function seatPairs(versions: readonly StoredVersion[]): [watched: string, driven: string][] {
  if (!versions.some(({ protocol }) => methodOf(protocol).drivingIn)) return [];
  const families = familiesOf(versions);
  const inSeat = (driven: boolean) => families.filter((family) => isDrivenThroughout(family, driven));
  return inSeat(false).flatMap((watched) =>
    inSeat(true).flatMap((driven): [string, string][] => {
      const own = clipsByLevel(driven);
      const shared = [...clipsByLevel(watched)].filter(([level]) => own.has(level));
      return shared.length > 0 && shared.every(([level, clips]) => own.get(level) === clips)
        ? [[watched.name, driven.name]]
        : [];
    }),
  );
}
