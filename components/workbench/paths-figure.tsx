import { type MouseEvent, memo, type ReactNode, useMemo, useState } from "react";
import { FigureFrame } from "@/components/charts/figure";
import type { ViewedRuns } from "@/components/recipe/runs-viewer";
import { ZONE_LOOKS } from "@/components/scene/research/zone-looks";
import { itemAt } from "@/lib/arrays";
import type { Timeline } from "@/lib/browser/playback-timeline";
import type { CarMotion, Point, Road } from "@/lib/clip/clip";
import { boxAround, directionOf, distanceBetween, shifted } from "@/lib/clip/geometry";
import { GRID, INK, MUTED, RULE } from "@/lib/figures/palette";
import { dashesOf } from "@/lib/figures/series-marks";
import { stepNow, useStep } from "./error-chart";
import { drawnStretches, pathsMap, replicaLineStyle } from "./paths-map";

const [WIDTH, HEIGHT] = [400, 300];
const LEAST_HALF_EXTENT = 5;
const CLOSE_UP_WIDTHS = [15, 30, 60, 120, 250];

/** A window on the ground. `scale` is in pixels a metre. */
interface Extent extends Point {
  scale: number;
}

interface PathsProps {
  shown: ViewedRuns;
  timeline: Timeline;
  carLength: number;
}

const at = ({ x, y }: Point): string => `${x.toFixed(2)} ${y.toFixed(2)}`;

const pathOf = (motion: CarMotion): string =>
  drawnStretches(motion)
    .map((points) => `M${points.map(at).join("L")}`)
    .join("");

const followedIn = ({ cars, staging }: ViewedRuns): CarMotion => itemAt(cars, staging?.followed ?? 0).truth;

function wholeDrive({ cars, staging }: ViewedRuns): Extent {
  const { middle, halfLength, halfWidth } = boxAround([
    ...cars.flatMap(({ truth }) => truth.poses),
    ...(staging?.area ?? []),
  ]);
  const [across, down] = [halfLength, halfWidth].map((half) => 2 * Math.max(half, LEAST_HALF_EXTENT)) as [
    number,
    number,
  ];
  return { ...middle, scale: 0.85 * Math.min(WIDTH / across, HEIGHT / down) };
}

function closeUp(shown: ViewedRuns, step: number, metres: number): Extent {
  return { ...itemAt(followedIn(shown).poses, step), scale: WIDTH / metres };
}

/** In metres. From far away, a car is drawn larger than it is. */
const carSize = (carLength: number, scale: number): number => Math.max(carLength, 12 / scale);

function startLine({ centreLine, width }: Road): string {
  const [first, second] = [itemAt(centreLine, 0), itemAt(centreLine, 1)];
  return `M${[-1, 1].map((side) => at(shifted(first, directionOf(first, second), 0, (side * width) / 2))).join("L")}`;
}

function ZoneCircles({ shown: { zones = [], cars }, step }: { shown: ViewedRuns; step: number }): ReactNode {
  return zones.map(({ kind, car, radius, centres }, index) => {
    const [centre, { colour }, { edge, fill }] = [centres[step], itemAt(cars, car), ZONE_LOOKS[kind]];
    const look = { fill: colour, fillOpacity: fill, stroke: colour, strokeOpacity: edge };
    return (
      centre && (
        <circle
          key={index}
          data-zone={kind}
          cx={centre.x}
          cy={centre.y}
          r={radius}
          {...look}
          vectorEffect="non-scaling-stroke"
        />
      )
    );
  });
}

const Ground = memo(function Ground({ shown: { world, cars, ghosts } }: { shown: ViewedRuns }): ReactNode {
  const { road, obstacles } = world;
  const thin = { vectorEffect: "non-scaling-stroke", strokeWidth: 1.5 };
  return (
    <g fill="none" strokeLinejoin="round">
      {road && (
        <path
          d={`M${road.centreLine.map(at).join("L")}${road.closed ? "z" : ""}`}
          stroke={GRID}
          strokeWidth={road.width}
        />
      )}
      {road && <path {...thin} d={startLine(road)} stroke={MUTED} />}
      {obstacles.map((obstacle) => (
        <circle key={at(obstacle)} cx={obstacle.x} cy={obstacle.y} r={obstacle.radius} fill={RULE} />
      ))}
      {cars.map(({ label, colour, replica }, index) => (
        <path
          key={label}
          {...thin}
          d={pathOf(replica)}
          stroke={colour}
          strokeDasharray={dashesOf(replicaLineStyle(index)).join(" ")}
        />
      ))}
      {ghosts.map(({ motion }, index) => (
        <path key={index} {...thin} d={pathOf(motion)} stroke={INK} strokeWidth={1} strokeDasharray="5 4" />
      ))}
    </g>
  );
});

function ScaleBar({ scale }: { scale: number }): ReactNode {
  const most = WIDTH / 4 / scale;
  const decade = 10 ** Math.floor(Math.log10(most));
  const metres = decade * ([5, 2].find((step) => step * decade <= most) ?? 1);
  return (
    <g>
      <path d={`M12 ${HEIGHT - 16}v4h${metres * scale}v-4`} fill="none" stroke={MUTED} />
      <text x={17} y={HEIGHT - 17} fontSize={11} fill={MUTED}>
        {metres} m
      </text>
    </g>
  );
}

function Plan(props: PathsProps & { extent: Extent; step: number }): ReactNode {
  const { shown, timeline, carLength, extent, step } = props;
  const { x, y, scale } = extent;
  const seek = ({ currentTarget, clientX, clientY }: MouseEvent<SVGSVGElement>): void => {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const [across, down] = [((clientX - left) * WIDTH) / width, ((clientY - top) * WIDTH) / width];
    const point = { x: x + (across - WIDTH / 2) / scale, y: y - (down - HEIGHT / 2) / scale };
    const distances = followedIn(shown).poses.map((pose) => distanceBetween(pose, point));
    const nearest = distances.indexOf(distances.reduce((least, distance) => Math.min(least, distance)));
    timeline.set({ seconds: nearest * shown.stepSeconds, playing: false });
  };
  const size = carSize(carLength, scale) / 10;
  const car = (label: string, { poses }: CarMotion, look: { fill: string; stroke: string }): ReactNode => {
    const pose = itemAt(poses, step);
    const transform = `translate(${at(pose)}) rotate(${(pose.heading * 180) / Math.PI}) scale(${size})`;
    const shape = { d: "M-5-2h8l2 2-2 2h-8z", fillOpacity: 0.7, vectorEffect: "non-scaling-stroke" };
    return <path key={label} {...shape} {...look} transform={transform} />;
  };
  return (
    <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true" className="w-full cursor-crosshair" onClick={seek}>
      <g transform={`translate(${WIDTH / 2} ${HEIGHT / 2}) scale(${scale} ${-scale}) translate(${-x} ${-y})`}>
        <Ground shown={shown} />
        <ZoneCircles shown={shown} step={step} />
        {shown.cars.map(({ label, replica, colour }) => car(label, replica, { fill: colour, stroke: colour }))}
        {shown.ghosts.map(({ motion }, index) => car(`ghost ${index}`, motion, { fill: "none", stroke: INK }))}
      </g>
      <ScaleBar scale={scale} />
      <rect x={0.5} y={0.5} width={WIDTH - 1} height={HEIGHT - 1} fill="none" stroke={GRID} />
    </svg>
  );
}

function Plans({ closeUpWidth, ...props }: PathsProps & { closeUpWidth: number }): ReactNode {
  const { shown } = props;
  const step = useStep(props);
  const whole = useMemo(() => wholeDrive(shown), [shown]);
  return (
    <div className="clear-both grid gap-4 sm:grid-cols-2">
      <Plan {...props} step={step} extent={whole} />
      <Plan {...props} step={step} extent={closeUp(shown, step, closeUpWidth)} />
    </div>
  );
}

export function PathsFigure(props: PathsProps): ReactNode {
  const [closeUpWidth, setCloseUpWidth] = useState(60);
  return (
    <FigureFrame
      name="paths"
      title="Paths from above"
      legend={[
        ...props.shown.cars.map(({ label, colour }, at) => ({ label, colour, line: replicaLineStyle(at) })),
        ...[...new Set(props.shown.ghosts.map(({ label }) => label))].map((label) => ({
          label,
          colour: INK,
          line: "dashed" as const,
        })),
      ]}
      panels={() => {
        const { shown, carLength } = props;
        const step = stepNow(props);
        const panels = [wholeDrive(shown), closeUp(shown, step, closeUpWidth)].map(({ x, y, scale }) =>
          pathsMap(shown, step, { x, y, width: WIDTH / scale, height: HEIGHT / scale }, carSize(carLength, scale)),
        );
        return { panels };
      }}
      caption={`The whole drive, and a close-up that follows the ${props.shown.zones ? "quarry" : "true car"}. A gap in a path is a jump. Click to go there.`}
      controls={
        <select
          aria-label="Close-up width"
          className="control w-auto py-0.5 text-xs sm:float-right sm:ml-4"
          value={closeUpWidth}
          onChange={(event) => setCloseUpWidth(Number(event.target.value))}
        >
          {CLOSE_UP_WIDTHS.map((metres) => (
            <option key={metres} value={metres}>
              Close-up of {metres} m
            </option>
          ))}
        </select>
      }
    >
      <Plans {...props} closeUpWidth={closeUpWidth} />
    </FigureFrame>
  );
}
