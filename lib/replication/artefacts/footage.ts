import type { Road } from "@/lib/clip/clip";
import type { Series } from "../traces/motion/series";

/** A place at each frame, in the world's axes. `z` is null where height is not known. */
export interface Places {
  x: Series;
  y: Series;
  z: Series | null;
}

export interface Poses extends Places {
  heading: Series;
}

/** One car as it was drawn, beside where it truly was, at the frames that drew it. */
export interface CarFootage {
  name: string;
  /** Rising, on a clock that all the cars share. Frames need not be even, and a car may be absent for a while. */
  time: Series;
  /** Where each frame stands in its file, if it was logged. */
  line?: Series;
  truth: Poses;
  replica: Poses;
  /** Where the viewer's eye was. */
  camera?: Places;
}

/** All that artefacts are measured from, whether it was logged or simulated. */
export interface Footage {
  cars: CarFootage[];
  /** Null for open ground. One that has only a width follows each true car's own path. */
  road: Road | Pick<Road, "width"> | null;
  carLength: number;
  /** False where they were only worked out from the motion. */
  hasHeadings: boolean;
}
