import { isDeepStrictEqual } from "node:util";
import { type InputSizes, sizesInRun } from "@/lib/replication/rating/inputs";
import { type RatedClip, ratedClips } from "@/lib/results/rating-model";
import type { StoredVersion } from "@/lib/results/stored";
import { type PackedPage, unpackPage } from "./packed-page";
import { unpackRun } from "./results";

export { ratingModelFile } from "@/lib/results/rating-model";

type RatedClipsRequest = Parameters<typeof ratedClips>[2] & { versions: StoredVersion[]; pages: PackedPage[] };

export function listRatedClips({ versions, pages, ...counted }: RatedClipsRequest): RatedClip[] {
  return ratedClips(versions, pages.map(unpackPage), counted);
}

/** `run` is as it is stored. */
export function sizesInStoredRun(run: Uint8Array): InputSizes {
  const unpacked = unpackRun(run);
  // A viewer's own car is known by its replica being its true self, which JSON does not keep.
  const cars = unpacked.cars.map((car) =>
    isDeepStrictEqual(car.replica, car.truth) ? { ...car, replica: car.truth } : car,
  );
  return sizesInRun({ ...unpacked, cars });
}
