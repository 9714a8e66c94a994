import type { ViewedRuns } from "@/components/recipe/runs-viewer";
import { ZONE_LOOKS } from "@/components/scene/research/zone-looks";
import { itemAt } from "@/lib/arrays";
import type { CarMotion, Point } from "@/lib/clip/clip";
import { shifted } from "@/lib/clip/geometry";
import type { MapPanel, MapShape } from "@/lib/figures/chart";
import { GRID, INK, LINE_STYLES, type LineStyle, RULE } from "@/lib/figures/palette";

const MOST_POINTS = 3000;
const CIRCLE_POINTS = 40;
/** Ahead and to the left, in lengths of the car. */
const CAR_OUTLINE = [
  [-0.5, -0.2],
  [0.3, -0.2],
  [0.5, 0],
  [0.3, 0.2],
  [-0.5, 0.2],
] as const;
/** The true car's is dashed. */
const REPLICA_LINES = LINE_STYLES.filter((style) => style !== "dashed");

/** So that replicas can be told apart in grey. */
export const replicaLineStyle = (index: number): LineStyle => itemAt(REPLICA_LINES, index % REPLICA_LINES.length);

/** A path, broken at each jump. */
export function drawnStretches({ poses, jumps }: CarMotion): Point[][] {
  const [stride, breaks] = [Math.ceil(poses.length / MOST_POINTS), new Set([0, ...jumps])];
  const stretches: Point[][] = [];
  for (const [step, pose] of poses.entries()) {
    if (breaks.has(step)) stretches.push([pose]);
    else if (step % stride === 0 || breaks.has(step + 1) || step === poses.length - 1) stretches.at(-1)?.push(pose);
  }
  return stretches;
}

function disc(centre: Point, radius: number, colour: string, fill: number): MapShape {
  const points = Array.from({ length: CIRCLE_POINTS }, (_, at) =>
    shifted(centre, (2 * Math.PI * at) / CIRCLE_POINTS, radius),
  );
  return { points, closed: true, colour, fill, weight: 1 };
}

/** One moment of the plan, for print. */
export function pathsMap(shown: ViewedRuns, step: number, window: MapPanel["window"], carSize: number): MapPanel {
  const { world, cars, ghosts, zones = [] } = shown;
  const { road, obstacles } = world;
  const drawn = [
    ...cars.map(({ replica, colour }, at) => ({ motion: replica, colour, lineStyle: replicaLineStyle(at), fill: 0.7 })),
    ...ghosts.map(({ motion }) => ({ motion, colour: INK, lineStyle: "dashed" as const, fill: 0 })),
  ];
  const shapes: MapShape[] = [
    ...(road ? [{ points: road.centreLine, closed: road.closed, colour: GRID, metres: road.width }] : []),
    ...obstacles.map((obstacle) => disc(obstacle, obstacle.radius, RULE, 1)),
    ...drawn.flatMap(({ motion, colour, lineStyle }) =>
      drawnStretches(motion).map((points) => ({ points, colour, lineStyle })),
    ),
    ...zones.flatMap(({ kind, car, radius, centres }) => {
      const centre = centres[step];
      return centre ? disc(centre, radius, itemAt(cars, car).colour, ZONE_LOOKS[kind].fill) : [];
    }),
    ...drawn.map(({ motion, colour, fill }) => {
      const pose = itemAt(motion.poses, step);
      const points = CAR_OUTLINE.map(([ahead, left]) => shifted(pose, pose.heading, ahead * carSize, left * carSize));
      return { points, closed: true, colour, fill, weight: 1 };
    }),
  ];
  return { window, shapes };
}
