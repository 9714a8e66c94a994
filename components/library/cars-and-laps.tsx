import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Inspection } from "@/lib/replication/traces/library/inspect";
import { fastestLap } from "@/lib/replication/traces/reading/laps";
import type { LogSettings, TraceSettings } from "@/lib/replication/traces/settings";
import { Choice } from "./choice";
import { formatLength } from "./drive-facts";

type Chosen = Partial<Pick<TraceSettings, "car" | "lap"> & Pick<LogSettings, "follow">>;

interface CarsAndLapsProps {
  inspection: Inspection;
  value: Chosen;
  onChange: (changes: Chosen) => void;
}

/** Nothing, for a file of one car's single run. */
export function CarsAndLaps({ inspection: { cars, laps, summary }, value, onChange }: CarsAndLapsProps): ReactNode {
  const logged = summary?.log?.cars ?? [];
  const hasCars = cars.length > 1 || value.car !== undefined;
  const hasLaps = laps.length > 1 || value.lap !== undefined;
  const canFollow = logged.length > 1 || value.follow !== undefined;
  if (!hasCars && !hasLaps && !canFollow) return null;
  const fastest = fastestLap(laps);
  const note = (lap: (typeof laps)[number]) => (lap === fastest ? ", the fastest" : lap.whole ? "" : ", not whole");
  return (
    <div className="grid grid-cols-2 items-end gap-x-3 gap-y-2">
      {hasCars && (
        <Choice
          title="Car"
          wide
          value={value.car}
          automatic={cars.length > 1 ? `Choose one of ${cars.length}` : "Automatic"}
          options={cars.map(({ name, rows }) => [name, `${name} (${rows.toLocaleString("en-GB")} rows)`])}
          onChange={(car) => onChange({ car, lap: undefined })}
        />
      )}
      {hasLaps && (
        <Choice
          title="Lap"
          wide={!fastest || value.lap !== undefined}
          value={value.lap}
          automatic={summary ? "The whole drive" : "Choose one"}
          options={laps.map((lap) => [
            lap.name,
            `${lap.name}: ${lap.seconds.toFixed(2)} s, ${formatLength(lap.length)}${note(lap)}`,
          ])}
          onChange={(lap) => onChange({ lap })}
        />
      )}
      {hasLaps && fastest && value.lap === undefined && (
        <Button size="small" className="mb-1 whitespace-normal" onClick={() => onChange({ lap: fastest.name })}>
          Use the fastest whole lap
        </Button>
      )}
      {canFollow && (
        <Choice
          title="Follow"
          wide
          value={value.follow}
          automatic="The first car"
          options={logged.map((name) => [name, name])}
          onChange={(follow) => onChange({ follow })}
        />
      )}
    </div>
  );
}
