"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { saveFile } from "@/components/charts/downloads";
import { figureAsSvg } from "@/components/charts/figure-file";
import { fileStem } from "@/components/charts/marking";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CheckboxField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { apiBlob } from "@/lib/browser/api";
import { explain } from "@/lib/browser/explain";
import { NOTHING_PERSONAL } from "@/lib/results/disclosure";
import { DisclosureFields } from "./disclosure-fields";
import { type ResultsPageProps, type ViewName, viewsOf } from "./study-page";
import { StudyView } from "./study-views";

const PER_SCALE: ViewName[] = ["answer", "scores", "bandwidth", "measures", "raters"];
const POLL_MS = 100;

/** A chart is drawn only once it has been measured, which takes a few frames. */
async function drawnFigures(holder: Element, stage: string): Promise<{ name: string; svg: string }[]> {
  const charts = [...holder.querySelectorAll(".recharts-wrapper")];
  do await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  while (holder.isConnected && !charts.every((chart) => chart.querySelector("svg text")));
  return [...holder.querySelectorAll<HTMLElement>("[data-figure]")].map((figure) => ({
    name: fileStem(figure.dataset.figure ?? "", stage),
    svg: figureAsSvg(figure).svg,
  }));
}

/** Out of sight, at one width, so that the figures are the same on any screen. */
function EveryFigure(props: ResultsPageProps): ReactNode {
  const { results } = props;
  if (results.sessions.analysed === 0) return null;
  return (
    <>
      {results.scaleDefinitions.flatMap((scale) =>
        viewsOf(results, scale)
          .filter((view) => PER_SCALE.includes(view))
          .map((view) => (
            <StudyView key={`${scale.id} ${view}`} {...props} view={view} scale={scale} target={undefined} />
          )),
      )}
      {results.hasFeedback && <StudyView {...props} view="feedback" />}
    </>
  );
}

export function Publish(props: ResultsPageProps): ReactNode {
  const { studyId, results, version, publishing } = props;
  const router = useRouter();
  const holder = useRef<HTMLDivElement>(null);
  const [wanted, setWanted] = useState({ ...NOTHING_PERSONAL, recruitmentIds: false });
  const [working, setWorking] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);
  if (!publishing) return null;

  const save = async () => {
    flushSync(() => {
      setWorking(true);
      setFailure(null);
    });
    try {
      const figures = await drawnFigures(holder.current as HTMLElement, results.stage);
      const bundle = await apiBlob("POST /studies/{id}/bundle.zip", {
        params: { id: studyId },
        query: { stage: results.stage, version, ...wanted },
        body: { figures, drawnFrom: publishing.dataKey },
      });
      saveFile(`${publishing.slug}-${results.stage}.zip`, bundle);
    } catch (error) {
      setFailure(explain(error));
      router.refresh();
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
      <div ref={holder} inert className="invisible fixed top-0 left-0 w-275">
        {working && <EveryFigure {...props} />}
      </div>
    </>
  );
}
