import type { ReactNode } from "react";
import { NumberInput } from "@/components/forms/typed-input";
import { AssetPicker } from "@/components/library/asset-picker";
import { CheckboxField } from "@/components/ui/field";
import { UNCHOSEN_VIDEO } from "@/lib/design/special-conditions";
import { givenMeasureSchema, type VideoClip, type VideoFile } from "@/lib/protocol/video-clip";
import { MEASURES, type MeasureLabel } from "@/lib/replication/measures/measures";
import { logSettingsSchema, stretchParameters } from "@/lib/replication/traces/settings";
import { withSetting } from "@/lib/setting-paths";

/** The results draw ratings against these. */
const LEADING = ["packetsPerSecond", "meanError"];
const OPTIONAL_MEASURE = givenMeasureSchema.nullable();
const UNCHOSEN_LOG = { kind: "log", asset: "", ...logSettingsSchema.parse({}) };

export function VideoClipForm({ clip, onChange }: { clip: VideoClip; onChange: (clip: VideoClip) => void }): ReactNode {
  const { video, benchmark, log, measures = {} } = clip;
  const set = (path: string, value: unknown): void => onChange(withSetting(clip, path, value));
  const picker = (path: string, label: string, file: VideoFile): ReactNode => (
    <AssetPicker
      kind="video"
      label={label}
      part={file}
      onChange={({ asset = "" }, upload) => set(path, { asset, ...upload?.video })}
    />
  );
  const measureInput = ({ key, label, unit }: MeasureLabel): ReactNode => (
    <NumberInput
      key={key}
      title={label}
      unit={unit}
      schema={OPTIONAL_MEASURE}
      value={measures[key] ?? null}
      onChange={(value) => {
        const given = withSetting(measures, key, value ?? undefined);
        set("measures", Object.keys(given).length > 0 ? given : undefined);
      }}
    />
  );
  return (
    <div className="space-y-4">
      {picker("video", "Video", video)}
      <CheckboxField
        label="It has a benchmark of its own"
        hint="The same scene undisturbed, for methods that show both. Otherwise it takes the hidden benchmark's video."
        checked={benchmark !== undefined}
        onChange={() => set("benchmark", benchmark ? undefined : UNCHOSEN_VIDEO)}
      />
      {benchmark && picker("benchmark", "Benchmark video", benchmark)}
      <CheckboxField
        label="Take its measures from a log"
        hint="The game's log of the same run."
        checked={log !== undefined}
        onChange={() => set("log", log ? undefined : UNCHOSEN_LOG)}
      />
      {log && (
        <>
          <AssetPicker
            kind="log"
            label="Log"
            part={log}
            onChange={({ asset = "" }, upload) => set("log", { ...UNCHOSEN_LOG, ...upload?.settings, asset })}
          />
          <NumberInput
            title="Where the video starts in the log"
            unit="s"
            schema={stretchParameters.fromSeconds}
            value={log.fromSeconds}
            onChange={(seconds) => set("log.fromSeconds", seconds ?? 0)}
          />
        </>
      )}
      <div className="space-y-3 border-line border-t pt-3">
        <p className="text-muted text-xs">
          {log ? "A measure that you give here replaces the log's." : "Give any measures that you know."} Results set
          the ratings against them.
        </p>
        <div className="grid grid-cols-2 items-end gap-3">
          {MEASURES.filter(({ key }) => LEADING.includes(key)).map(measureInput)}
        </div>
        <details className="space-y-3 text-sm">
          <summary>More measures</summary>
          <div className="grid grid-cols-2 items-end gap-3">
            {MEASURES.filter(({ key }) => !LEADING.includes(key)).map(measureInput)}
          </div>
        </details>
      </div>
    </div>
  );
}
