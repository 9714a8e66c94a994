import { memo, type ReactNode, useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { itemAt } from "@/lib/arrays";
import type { Remark } from "@/lib/design/problems";
import { findWarnings } from "@/lib/design/warnings";
import { expectedMinutes } from "@/lib/methods/duration";
import { planSession } from "@/lib/methods/plan";
import { conditionsAt, groupAt } from "@/lib/protocol/groups";
import type { Protocol } from "@/lib/protocol/schema";
import type { PlannedTrial } from "@/lib/protocol/trial";
import { type SectionName, sectionOf } from "./places";
import { settingLabel } from "./setting-label";

const MOST_TRIALS_LISTED = 100;
const MOST_REMARKS_LISTED = 12;
const REMARK_LOOKS = {
  Problems: "border-red-700/25 bg-red-50 text-red-900",
  Warnings: "border-amber-600/30 bg-amber-50 text-amber-900",
};

type Go = (section: SectionName) => void;

export function Remarks({
  sort,
  remarks,
  go,
}: {
  sort: keyof typeof REMARK_LOOKS;
  remarks: Remark[];
  go: Go;
}): ReactNode {
  return (
    <ul aria-label={sort} className="space-y-2 text-xs">
      {remarks.slice(0, MOST_REMARKS_LISTED).map(({ path, message }) => (
        <li key={path + message} className={`wrap-anywhere rounded-md border px-2.5 py-2 ${REMARK_LOOKS[sort]}`}>
          {message}{" "}
          <button type="button" className="font-medium underline" onClick={() => go(sectionOf(path))}>
            Go to {sectionOf(path)}
          </button>
        </li>
      ))}
      {remarks.length > MOST_REMARKS_LISTED && <li>and {remarks.length - MOST_REMARKS_LISTED} more</li>}
    </ul>
  );
}

function describeTrial(
  { conditions }: Protocol,
  { kind, shown, track, repeat, instructed, breakBefore, block }: PlannedTrial,
): ReactNode {
  const names = shown.map(({ condition }) => {
    if (condition === null) return "benchmark";
    const { name, family } = itemAt(conditions, condition);
    return track && condition !== track.standard ? `a level of ${family}` : name;
  });
  const notes = [
    block && `part ${block.number} begins`,
    breakBefore && "after a break",
    repeat && "repeat",
    track?.easy && "easy",
    instructed && "instructed answer",
  ].filter(Boolean);
  return (
    <>
      {(kind === "practice" ? names.with(-1, "practice") : names).join(" → ")}
      {notes.length > 0 && <span className="text-muted"> ({notes.join(", ")})</span>}
    </>
  );
}

/** For a valid protocol. */
export const Review = memo(function Review({ protocol, go }: { protocol: Protocol; go: Go }): ReactNode {
  const [place, setPlace] = useState(0);
  const minutes = useMemo(() => expectedMinutes(protocol), [protocol]);
  const warnings = useMemo(() => findWarnings(protocol, minutes, settingLabel), [protocol, minutes]);
  const plan = useMemo(() => planSession(protocol, place), [protocol, place]);
  const figures = { Minutes: `≈ ${minutes}`, Trials: plan.length, Conditions: conditionsAt(protocol, place).length };
  return (
    <>
      <Card title="One session">
        <dl className="flex justify-between gap-3">
          {Object.entries(figures).map(([name, figure]) => (
            <div key={name}>
              <dt className="text-muted text-xs">{name}</dt>
              <dd className="font-semibold text-xl tabular-nums">{figure}</dd>
            </div>
          ))}
        </dl>
        {warnings.length > 0 ? (
          <Remarks sort="Warnings" remarks={warnings} go={go} />
        ) : (
          <p className="text-muted text-xs">No warnings about this design.</p>
        )}
      </Card>
      <Card title="A sample order">
        <div className="-mt-2 flex items-center justify-between text-muted text-xs">
          <span className="min-w-0">
            Participant {place + 1}
            {protocol.groups && `, in ${groupAt(protocol, place)?.name}`}
          </span>
          <Button size="small" variant="quiet" onClick={() => setPlace(place + 1)}>
            Show the next
          </Button>
        </div>
        <ol
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
          tabIndex={0}
          aria-label="Sample order"
          className="max-h-72 list-decimal space-y-1 overflow-y-auto pl-8 text-xs marker:text-muted"
        >
          {[...plan.slice(0, MOST_TRIALS_LISTED).entries()].map(([index, trial]) => (
            <li key={index} className={trial.kind === "test" ? "wrap-anywhere" : "text-muted italic"}>
              {describeTrial(protocol, trial)}
            </li>
          ))}
          {plan.length > MOST_TRIALS_LISTED && (
            <li className="list-none">and {plan.length - MOST_TRIALS_LISTED} more</li>
          )}
        </ol>
      </Card>
    </>
  );
});
