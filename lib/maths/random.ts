import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Draws the next number of a seeded stream, uniform in [0, 1). */
export type Random = () => number;

const WARM_UP_DRAWS = 8;

/** Each purpose has a stream of its own, so that one part's draws never shift another's. */
export function randomStream(seed: number, purpose: string): Random {
  let mixed = 0x811c9dc5;
  for (const character of `${seed}/${purpose}`) mixed = Math.imul(mixed ^ character.charCodeAt(0), 0x01000193);
  const generator = xoroshiro128plus(mixed);
  // The generator's first outputs follow its seed closely.
  for (let draw = 0; draw < WARM_UP_DRAWS; draw++) generator.next();
  return () => uniformFloat64(generator);
}

/** A standard normal draw (Box-Muller). */
export function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  return items
    .map((item) => ({ item, rank: random() }))
    .sort((first, second) => first.rank - second.rank)
    .map(({ item }) => item);
}
