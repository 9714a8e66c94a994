"use client";
import { type ReactNode, useState } from "react";
import { saveFile } from "@/components/charts/downloads";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CheckboxField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { apiBlob } from "@/lib/browser/api";
import { explain } from "@/lib/browser/explain";
import { NOTHING_PERSONAL } from "@/lib/results/disclosure";
import { DisclosureFields } from "./disclosure-fields";
import type { ResultsPageProps } from "./study-page";

export function Publish({ studyId, results, version, publishing }: ResultsPageProps): ReactNode {
  const [wanted, setWanted] = useState({ ...NOTHING_PERSONAL, recruitmentIds: false });
  const [working, setWorking] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);
  if (!publishing) return null;

  const save = async () => {
    setWorking(true);
    setFailure(null);
    try {
      const bundle = await apiBlob("GET /studies/{id}/bundle.zip", {
        params: { id: studyId },
        query: { stage: results.stage, version, ...wanted },
      });
      saveFile(`${publishing.slug}-${results.stage}.zip`, bundle);
    } catch (error) {
      setFailure(explain(error));
    }
    setWorking(false);
  };
  return (
    <>
      <Card
        title="Everything in one download"
        description="A Psych-DS data set with its codebook, the protocol and its hash, every table and figure, the counts of exclusions and the methods paragraph. Its README has the commands that give the same numbers."
      >
        <DisclosureFields wanted={wanted} onChange={(next) => setWanted({ ...wanted, ...next })}>
          {publishing.mayExportIds && (
            <CheckboxField
              label="Include recruitment ids"
              hint="They identify people across studies, and are not for publication."
              checked={wanted.recruitmentIds}
              onChange={({ target }) => setWanted({ ...wanted, recruitmentIds: target.checked })}
            />
          )}
        </DisclosureFields>
        <div className="flex items-center gap-4">
          <Button variant="primary" disabled={working} onClick={save}>
            Download the data set
          </Button>
          {working && <progress aria-label="Making the data set" />}
        </div>
        {failure && <Notice tone="error">{failure}</Notice>}
      </Card>
      <Card
        title="Methods"
        description="Written from the settings that really ran. Add how you recruited and paid people, and your ethics approval."
      >
        <p className="wrap-anywhere max-w-4xl whitespace-pre-line text-sm leading-6">{publishing.methods}</p>
      </Card>
    </>
  );
}
