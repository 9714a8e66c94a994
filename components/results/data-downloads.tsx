"use client";

import { type ReactNode, useState } from "react";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { apiUrl } from "@/lib/browser/api";
import { FEWEST_TO_SHOW, NOTHING_PERSONAL } from "@/lib/results/disclosure";
import { hasLevels } from "@/lib/results/lookup";
import { equivalenceOn } from "@/lib/results/tables";
import { DisclosureFields } from "./disclosure-fields";
import type { ResultsPageProps } from "./study-page";

/** Only the files that have something in them. */
export function DataDownloads({ studyId, results, version, scale }: ResultsPageProps): ReactNode {
  const [wanted, setWanted] = useState(NOTHING_PERSONAL);
  const { stage, filter, sessions } = results;
  const params = { id: studyId };
  const rows = { stage, version, ...wanted };
  const tables = { stage, version, ...filter };
  const isSmallGroup = filter !== null && sessions.analysed < FEWEST_TO_SHOW;
  const hasTables = sessions.analysed > 0 && (wanted.rareAnswers || !isSmallGroup);
  const files = [
    {
      name: "ratings.csv",
      holds: "A row for each trial.",
      href: apiUrl("GET /studies/{id}/ratings.csv", { params, query: rows }),
    },
    results.hasFeedback && {
      name: "continuous.csv",
      holds: "Each change of feedback.",
      href: apiUrl("GET /studies/{id}/continuous.csv", { params, query: rows }),
    },
    {
      name: "participants.csv",
      holds: "Sessions, devices and answers.",
      href: apiUrl("GET /studies/{id}/participants.csv", { params, query: rows }),
    },
    hasTables &&
      results.adaptive !== undefined && {
        name: "thresholds.csv",
        holds: "A row for each person's track.",
        href: apiUrl("GET /studies/{id}/thresholds.csv", { params, query: tables }),
      },
    hasTables &&
      results.scaleDefinitions.some(({ id }) => equivalenceOn(results, id).length > 0) && {
        name: "equivalence.csv",
        holds: "Every scale's lookup tables.",
        href: apiUrl("GET /studies/{id}/equivalence.csv", { params, query: tables }),
      },
    hasTables &&
      hasLevels(results) && {
        name: "lookup.json",
        holds: `${scale.name}, for a game to load.`,
        href: apiUrl("GET /studies/{id}/lookup.json", { params, query: { ...tables, scale: scale.id } }),
      },
  ].filter((file) => file !== false);
  const isPersonal = Object.values(wanted).includes(true);
  const description = [
    !isPersonal && "These files hold no free text, exact times or rare answers.",
    filter && "The files of trials and sessions hold everybody, whatever the filter.",
    isSmallGroup &&
      !wanted.rareAnswers &&
      `Tables of fewer than ${FEWEST_TO_SHOW} people are not offered as files here.`,
  ];
  return (
    <Card title="Download the data" description={description.filter(Boolean).join(" ")}>
      <ul className="grid grid-cols-[repeat(auto-fill,minmax(11rem,1fr))] gap-4 text-sm">
        {files.map(({ name, holds, href }) => (
          <li key={name}>
            <a className="link font-medium" href={href} download>
              {name}
            </a>
            <p className="text-muted">{holds}</p>
          </li>
        ))}
      </ul>
      <details className="space-y-3">
        <summary className="cursor-pointer font-medium text-accent text-sm">
          Add personal detail, for your own use
        </summary>
        <DisclosureFields wanted={wanted} onChange={setWanted} />
      </details>
      {isPersonal && (
        <Notice tone="warning">
          With this detail, the files can identify people. Do not publish them as they are.
        </Notice>
      )}
    </Card>
  );
}
