import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { seriesLook } from "@/lib/figures/palette";
import { LETTERS, labelOf, nameOf, withCopy, without, withReplica } from "./bench";
import { useWorkbench } from "./context";

export function ReplicaList({ onSelect }: { onSelect: () => void }): ReactNode {
  const { bench, setBench } = useWorkbench();
  const { replicas, selected } = bench;
  const onlyOneShown = replicas.filter(({ shown }) => shown).length === 1;
  return (
    <div className="space-y-1">
      <ul aria-label="Replicas" className="space-y-0.5">
        {replicas.map((replica, index) => (
          <li
            key={LETTERS[index]}
            className={`flex items-center gap-2 rounded-md pl-2 ${index === selected ? "bg-accent-soft" : "hover:bg-paper"}`}
          >
            <input
              type="checkbox"
              aria-label={`Include ${LETTERS[index]}`}
              className="size-4 shrink-0"
              style={{ accentColor: seriesLook(index).colour }}
              checked={replica.shown}
              onChange={() => {
                if (!replica.shown || !onlyOneShown) setBench(withReplica(bench, index, { shown: !replica.shown }));
              }}
            />
            <button
              type="button"
              aria-current={index === selected}
              title={labelOf(replica, index)}
              className="min-w-0 flex-1 truncate py-1.5 text-left text-sm"
              onClick={() => {
                setBench({ ...bench, selected: index });
                onSelect();
              }}
            >
              <span className="font-semibold">{LETTERS[index]}:</span> {nameOf(replica)}
            </button>
            <Button
              variant="quiet"
              size="small"
              aria-label={`Remove ${LETTERS[index]}`}
              disabled={replicas.length === 1}
              onClick={() => setBench(without(bench, index))}
            >
              ✕
            </Button>
          </li>
        ))}
      </ul>
      {replicas.length < LETTERS.length && (
        <Button variant="quiet" size="small" onClick={() => setBench(withCopy(bench))}>
          + Add a copy of {LETTERS[selected]}
        </Button>
      )}
    </div>
  );
}
