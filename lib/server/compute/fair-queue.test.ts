import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FairQueue } from "./fair-queue";

/** Work that ends only when the test says so. Its name's first letter is its owner. */
function watched(atOnce, atOncePerOwner) {
  const queue = new FairQueue({ atOnce, atOncePerOwner });
  const begun: string[] = [];
  const running = new Map<string, (failure?: Error) => void>();
  return {
    begun,
    running,
    add: (name, signal = undefined) =>
      queue.run(
        name[0],
        () =>
          new Promise<string>((resolve, reject) => {
            begun.push(name);
            running.set(name, (failure) => (failure ? reject(failure) : resolve(name)));
          }),
        signal,
      ),
    async end(name, failure = undefined) {
      await setImmediate();
      running.get(name)(failure);
      running.delete(name);
      await setImmediate();
    },
  };
}

test("owners take turns, and each one's work keeps its order", async () => {
  const { add, end, begun } = watched(1, 1);
  for (const name of ["a1", "a2", "a3", "a4", "b1", "b2", "c1"]) add(name);
  await setImmediate();
  for (let count = 0; count < 7; count++) await end(begun.at(-1));
  expect(begun).toEqual(["a1", "a2", "b1", "c1", "a3", "b2", "a4"]);
});

test("one owner's backlog leaves a place for another", async () => {
  const { add, begun } = watched(3, 2);
  for (const name of ["a1", "a2", "a3", "a4", "b1"]) add(name);
  await setImmediate();
  expect(begun).toEqual(["a1", "a2", "b1"]);
});

test("work that is cancelled while it waits never begins, and work that fails frees its place", async () => {
  const { add, end, begun } = watched(1, 1);
  const cancel = new AbortController();
  const outcomes = Promise.allSettled([add("a1"), add("b1", cancel.signal), add("c1"), add("d1", AbortSignal.abort())]);
  cancel.abort();
  await end("a1", new Error("failed"));
  await end("c1");
  expect((await outcomes).map(({ status }) => status)).toEqual(["rejected", "rejected", "fulfilled", "rejected"]);
  expect(begun).toEqual(["a1", "c1"]);
});

test("in any order of events the bounds hold, no place is idle while work could use it, and all work is done", async () => {
  const events = fc.array(fc.oneof(fc.constantFrom("a", "b", "c", "d"), fc.nat(5)), { maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 4 }),
      fc.integer({ min: 1, max: 3 }),
      events,
      async (all, each, list) => {
        const { add, end, begun, running } = watched(all, each);
        const added: string[] = [];
        for (const event of list) {
          if (typeof event === "string") add(`${event}${added.push(`${event}${added.length + 1}`)}`);
          else if (running.size > 0) await end([...running.keys()][event % running.size]);
          await setImmediate();
          const runningOf = (name) => [...running.keys()].filter((other) => other[0] === name[0]).length;
          expect(running.size).toBeLessThanOrEqual(all);
          expect(added.filter((name) => runningOf(name) > each)).toEqual([]);
          if (running.size < all)
            expect(added.filter((name) => !begun.includes(name) && runningOf(name) < each)).toEqual([]);
        }
        for (const name of running.keys()) await end(name);
        expect(begun.toSorted()).toEqual(added.toSorted());
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});
