"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { unsavedWork, useUnsavedWork } from "@/components/ui/use-unsaved-work";
import { loadPhysics, type Physics } from "@/lib/replication/car/physics";
import { circuitRoad } from "@/lib/replication/car/track";
import { FileForm } from "../file-form";
import { upload } from "../import-button";
import { Cockpit } from "./cockpit";

const GROUNDS = { Circuit: circuitRoad(14), "Open ground": null };
type Ground = keyof typeof GROUNDS;

interface Lap {
  ground: Ground;
  recording: Blob;
}

const LAP = "recorded drive";
const LEAVING = "This drive is not in the library yet. Leave without it?";

export function DriveYourself(): ReactNode {
  const router = useRouter();
  const [physics, setPhysics] = useState<Physics | "failed" | null>(null);
  useEffect(() => void loadPhysics().then(setPhysics, () => setPhysics("failed")), []);
  const [left] = useState(() => unsavedWork<Lap>(LAP));
  const [ground, setGround] = useState<Ground>(left?.ground ?? "Circuit");
  const [attempt, setAttempt] = useState(0);
  const [recording, setRecording] = useState(left?.recording ?? null);
  const [isKept, setIsKept] = useState(false);
  useUnsavedWork(LAP, recording && !isKept ? { ground, recording } : null, LEAVING);

  if (physics === "failed")
    return (
      <Notice tone="error">The car's physics could not be loaded. Check the connection, and reload the page.</Notice>
    );
  if (!physics) return <Notice tone="neutral">Loading the car…</Notice>;
  if (recording) {
    return (
      <Card
        title="Keep this drive?"
        description="It will replay exactly as you drove it, steering and pedals included."
        actions={<Button onClick={() => setRecording(null)}>Discard and drive again</Button>}
      >
        <div className="max-w-5xl">
          <FileForm
            file={recording}
            initial={{ kind: "recording", name: `${ground} by keyboard` }}
            submitLabel="Keep as a drive"
            onSubmit={(entry) =>
              upload(recording, entry).then(() => {
                setIsKept(true);
                router.push("/admin/library");
              })
            }
          />
        </div>
      </Card>
    );
  }
  return (
    <Card>
      <Cockpit key={`${ground} ${attempt}`} physics={physics} road={GROUNDS[ground]} onFinish={setRecording}>
        {(started) =>
          started ? (
            <Button onClick={() => setAttempt(attempt + 1)}>Start again</Button>
          ) : (
            (Object.keys(GROUNDS) as Ground[]).map((name) => (
              <Button
                key={name}
                aria-pressed={name === ground}
                className="aria-pressed:border-accent aria-pressed:bg-accent-soft"
                onClick={() => setGround(name)}
              >
                {name}
              </Button>
            ))
          )
        }
      </Cockpit>
    </Card>
  );
}
