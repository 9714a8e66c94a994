import { type ReactNode, useSyncExternalStore } from "react";
import { Button } from "@/components/ui/button";
import type { Timeline } from "@/lib/browser/playback-timeline";

const SPEEDS = [0.1, 0.25, 0.5, 1];

const ICONS = {
  play: "M4 2.5v11l9.5-5.5z",
  pause: "M3.5 2.5h3v11h-3zM9.5 2.5h3v11h-3z",
  back: "M3 3h2v10H3zM13 3v10L6 8z",
  forward: "M11 3h2v10h-2zM3 3v10l7-5z",
};

function IconButton({
  label,
  icon,
  onClick,
}: {
  label: string;
  icon: keyof typeof ICONS;
  onClick: () => void;
}): ReactNode {
  const variant = icon === "play" || icon === "pause" ? "primary" : "secondary";
  return (
    <Button variant={variant} aria-label={label} title={label} onClick={onClick}>
      <svg viewBox="0 0 16 16" className="h-5 w-4 fill-current" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </Button>
  );
}

interface TransportProps {
  timeline: Timeline;
  clipSeconds: number;
  stepSeconds: number;
}

export function Transport({ timeline, clipSeconds, stepSeconds }: TransportProps): ReactNode {
  const { seconds, playing, speed } = useSyncExternalStore(timeline.subscribe, timeline.state, timeline.state);
  const step = Math.round(seconds / stepSeconds);
  const lastStep = Math.round(clipSeconds / stepSeconds);
  const goTo = (target: number): void =>
    timeline.set({ seconds: Math.max(0, Math.min(lastStep, target)) * stepSeconds, playing: false });
  return (
    <div className="flex flex-wrap items-center gap-2 sm:gap-x-3">
      <div className="flex gap-1">
        <IconButton
          label={playing ? "Pause" : "Play"}
          icon={playing ? "pause" : "play"}
          onClick={() => timeline.set({ playing: !playing })}
        />
        <IconButton label="Step back" icon="back" onClick={() => goTo(step - 1)} />
        <IconButton label="Step forward" icon="forward" onClick={() => goTo(step + 1)} />
      </div>
      <input
        type="range"
        aria-label="Clip time"
        aria-valuetext={`${seconds.toFixed(2)} s`}
        className="min-w-32 flex-1 max-sm:order-first max-sm:basis-full"
        max={lastStep}
        value={step}
        onChange={(event) => goTo(event.target.valueAsNumber)}
      />
      <span className="whitespace-nowrap text-right text-muted text-xs tabular-nums max-sm:flex-1 sm:w-28 sm:text-sm">
        {seconds.toFixed(2)} / {clipSeconds.toFixed(2)} s
      </span>
      <select
        aria-label="Speed"
        className="control w-auto"
        value={speed}
        onChange={(event) => timeline.set({ speed: Number(event.target.value) })}
      >
        {SPEEDS.map((option) => (
          <option key={option} value={option}>
            {option}×
          </option>
        ))}
      </select>
    </div>
  );
}
