"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { onDriveOf } from "@/components/recipe/recipe-parts";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { itemAt } from "@/lib/arrays";
import { sameSettings } from "@/lib/design/settings";
import type { TriedSetting } from "@/lib/replication/search/search";
import { type Bench, LETTERS, type Replica } from "../bench";
import { CommandFile } from "../command-file";
import { useWorkbench } from "../context";
import { WithSettings } from "../settings";
import { TaskStatus } from "../task-status";
import { useDriveFile } from "../use-drive-file";
import { requestOf, useAimSettings } from "./aim";
import { AimForm } from "./aim-form";
import { Finalists } from "./finalists";

const FINALIST = "finalist";

/** Beside the selected replica, in place of the finalist that was last watched. Null if there is no room. */
function withFinalist(bench: Bench, { recipe }: TriedSetting): Bench | null {
  const { replicas, selected } = bench;
  const earlier = replicas.findIndex(({ name }, at) => name === FINALIST && at !== selected);
  const at = earlier < 0 ? replicas.length : earlier;
  if (at >= LETTERS.length) return null;
  const own = onDriveOf(itemAt(replicas, selected).recipe, recipe);
  const replica: Replica = { name: FINALIST, recipe: own, shown: true, vary: [], setAside: [] };
  return { ...bench, replicas: replicas.toSpliced(at, 1, replica) };
}

export function SearchPage(): ReactNode {
  const { bench, setBench, hasFaults, searching } = useWorkbench();
  const router = useRouter();
  const [settings, change] = useAimSettings();
  const [showingFile, setShowingFile] = useState(false);
  const [isFull, setIsFull] = useState(false);
  const driveFile = useDriveFile(itemAt(bench.replicas, bench.selected).recipe);
  const wanted = requestOf(bench, settings);
  const request = typeof wanted === "string" ? null : wanted;
  const letter = LETTERS.charAt(bench.selected);
  const { finished, progress } = searching;
  const upToDate = finished && sameSettings(finished.input, request);
  const watch = (setting: TriedSetting): void => {
    const next = withFinalist(bench, setting);
    setIsFull(next === null);
    if (!next) return;
    // The address must be written before the navigation starts.
    flushSync(() => setBench(next));
    router.push("/admin/workbench");
  };
  const flags = request?.model
    ? ` --model model.json --min-rating ${request.minRating}`
    : request?.limits && " --limits limits.json";
  const actions = (
    <>
      <Button disabled={!request || hasFaults} onClick={() => setShowingFile(true)}>
        Command line
      </Button>
      <Button
        variant="primary"
        disabled={!request || hasFaults || progress !== null}
        onClick={() => request && searching.start(request)}
      >
        Run search
      </Button>
    </>
  );
  const form = <AimForm letter={letter} settings={settings} onChange={change} />;
  return (
    <WithSettings extra={{ label: "Search", content: form, first: true }}>
      <Card
        title={`Search on ${driveFile.describe("drive")}`}
        description={`Finds the setting of each scheme that sends the fewest bytes and is still good enough, ${settings.among === "usual" ? `over the network of ${letter}` : "over its own network"}.`}
        actions={actions}
      >
        {!request && <Notice tone="warning">This cannot run yet: {String(wanted)}</Notice>}
        <TaskStatus {...searching} things="steps" />
        {finished && !upToDate && !progress && (
          <Notice tone="warning">The settings have changed since the results below. Run the search again.</Notice>
        )}
        {isFull && bench.replicas.length === LETTERS.length && (
          <Notice tone="error">The workbench holds {LETTERS.length} replicas. Remove one to watch a finalist.</Notice>
        )}
      </Card>
      {finished && <Finalists result={finished.result} onWatch={upToDate ? watch : null} />}
      {showingFile && request && (
        <Dialog title="The same search from the command line" onClose={() => setShowingFile(false)}>
          <CommandFile command={`search${flags ?? ""}`} name="search.json" value={request.plan} />
        </Dialog>
      )}
    </WithSettings>
  );
}
