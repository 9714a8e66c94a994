import { deserialize, serialize } from "node:v8";
import type { CompactPage } from "@/lib/results/compact";
import type { PackedNumbers } from "@/lib/results/packed-numbers";

/** In shared memory, so that the requests' thread can hand every page of a large study to a worker without copying. */
export type PackedPage = Omit<CompactPage, "sessions" | "subjects"> & { objects: Uint8Array };

function shared<Column extends PackedNumbers["values"] | Uint8Array | Float64Array>(column: Column): Column {
  const copy = new (column.constructor as new (memory: SharedArrayBuffer) => Column)(
    new SharedArrayBuffer(column.byteLength),
  );
  copy.set(column);
  return copy;
}

export function packPage(page: CompactPage): PackedPage {
  const { sessions, subjects, changeTimes, changeLevels } = page;
  return {
    objects: shared(new Uint8Array(serialize({ sessions, subjects }))),
    trials: shared(page.trials),
    ratings: shared(page.ratings),
    drives: shared(page.drives),
    changeStarts: shared(page.changeStarts),
    changeTimes: { ...changeTimes, values: shared(changeTimes.values) },
    changeLevels: { ...changeLevels, values: shared(changeLevels.values) },
    shareStarts: shared(page.shareStarts),
    shareValues: shared(page.shareValues),
  };
}

export function unpackPage({ objects, ...columns }: PackedPage): CompactPage {
  return { ...columns, ...deserialize(objects) };
}
