import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { mergeEdits } from "@/lib/design/merge";
import type { Protocol } from "@/lib/protocol/schema";
import { describePlace } from "./places";
import type { Draft, Saved } from "./use-draft";

export function ConflictDialog({
  mine,
  theirs,
  onClose,
}: {
  mine: Draft;
  theirs: Saved;
  onClose: () => void;
}): ReactNode {
  const { protocol, theirChanges, clashes } = mergeEdits(mine.base.protocol, mine.draft, theirs.protocol);
  const list = (paths: string[]): string => paths.map((path) => describePlace(protocol, path)).join("; ");
  const take = (next: Protocol): void => {
    mine.rebase(theirs);
    mine.edit(next);
    onClose();
  };
  return (
    <Dialog title="Someone else has edited this design" onClose={onClose}>
      <p className="text-sm">
        Your changes are not saved yet. Since you began, they have changed:{" "}
        {list(theirChanges) || "nothing that matters"}.
      </p>
      {clashes.length > 0 ? (
        <Notice tone="warning">
          Some of that cannot stand beside your changes, in: {list(clashes)}. There, combining keeps yours and drops
          theirs.
        </Notice>
      ) : (
        <p className="text-sm">
          Combining keeps both your changes and theirs. What either of you changed in all clips is changed in the
          other's new clips too.
        </p>
      )}
      <p className="text-muted text-sm">Look over the result, then save again. Undo brings your own design back.</p>
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" onClick={() => take(protocol)}>
          Combine the two
        </Button>
        <Button onClick={() => take(theirs.protocol)}>Take theirs</Button>
      </div>
    </Dialog>
  );
}
