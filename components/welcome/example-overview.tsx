import Link from "next/link";
import type { ReactNode } from "react";
import { FillSimulated } from "@/components/rehearsal/fill-simulated";
import { VIEWS, type ViewName } from "@/components/results/study-page";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import type { ExampleKind } from "@/lib/design/example";
import { DeleteExample, MakeExample } from "./example-buttons";

const QUESTIONS: Record<ViewName, string> = {
  answer: "Which setting of one scheme looks as good as which of another?",
  scores: "What is each condition's mean opinion score?",
  tests: "Which differences are significant?",
  bandwidth: "How few packets a second reach the rating that you want?",
  measures: "How well do errors in metres predict the ratings?",
  model: "What formula would rate a log of your own game?",
  feedback: "At which moments did the car look wrong?",
  groups: "Do those who play games rate differently?",
  raters: "Who was careless, and how well do the rest agree?",
  plan: "Which rules decide who counts?",
  publish: "What goes into the paper and its data set?",
  driving: "Do people drive worse behind a bad replica?",
};

/** Groups shows nothing until it is told what to split by. */
const PATHS: Partial<Record<ViewName, string>> = { answer: "", groups: "/groups?split=before_games" };

const TOURS: Record<ExampleKind, ViewName[]> = {
  watching: (Object.keys(QUESTIONS) as ViewName[]).filter((view) => view !== "driving"),
  driving: ["driving"],
};

/** The one page that the first example cannot have. */
function DrivingElsewhere({ drivingId }: { drivingId: string | null }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-6 gap-y-2 border-line border-t pt-4 text-sm">
      <p className="min-w-48 flex-1 text-muted">
        A study in which people drive has one more page, {VIEWS.driving}. Nobody drives in this example, so a second one
        shows it.
      </p>
      {drivingId === null ? (
        <MakeExample kind="driving" label="Show me a driving example" />
      ) : (
        <Link href={`/admin/studies/${drivingId}`} prefetch={false} className={buttonClass()}>
          Go to the driving example
        </Link>
      )}
    </div>
  );
}

interface ExampleOverviewProps {
  id: string;
  kind: ExampleKind;
  /** Null until the driving example has been made. */
  drivingId: string | null;
  canEdit: boolean;
  /** It has simulated sessions, and no more are being made. */
  isFinished: boolean;
}

export function ExampleOverview({ id, kind, drivingId, canEdit, isFinished }: ExampleOverviewProps): ReactNode {
  const base = `/admin/studies/${id}`;
  return (
    <>
      <Card
        title="No person took part in this study"
        description="Its ratings come from a model, and say nothing about what people see. They show what a study of your own will give you."
      >
        <FillSimulated studyId={id} canEdit={canEdit} />
      </Card>
      <Card
        title={kind === "driving" ? "What driving adds to the results" : "What each results page answers"}
        description={
          !isFinished && "The pages are listed here once the clips are made and the simulated raters have rated them."
        }
      >
        {isFinished && (
          <ul className="grid gap-4 text-sm sm:grid-cols-2 lg:grid-cols-3">
            {TOURS[kind].map((view) => (
              <li key={view}>
                <Link
                  href={`${base}/results${PATHS[view] ?? `/${view}`}`}
                  prefetch={false}
                  className="link font-medium"
                >
                  {VIEWS[view]}
                </Link>
                <p className="text-muted">{QUESTIONS[view]}</p>
              </li>
            ))}
          </ul>
        )}
        {isFinished && kind !== "driving" && <DrivingElsewhere drivingId={drivingId} />}
      </Card>
      <Card
        title="Try it with people"
        description="Make a study of your own. Or give this one another title under Settings, and it becomes an ordinary draft that you can open."
        actions={
          <>
            <Link href={`/preview/${id}`} prefetch={false} className={buttonClass()}>
              Preview as a participant
            </Link>
            <Link href="/admin/studies/new" prefetch={false} className={buttonClass({ variant: "primary" })}>
              New study
            </Link>
          </>
        }
      />
      {canEdit && <DeleteExample id={id} />}
    </>
  );
}
