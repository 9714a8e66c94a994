import type { ReactNode } from "react";
import type { ResultTable } from "@/lib/analysis/result-tables";
import { counted } from "@/lib/analysis/wording";
import { groupBy } from "@/lib/arrays";
import { versionList } from "@/lib/results/analysis-plan/words";
import { ruleWords } from "@/lib/results/exclusions";
import type { RatedScale } from "@/lib/results/scale-view";
import { ruleCohorts, SESSION_FATES, studyWideTables } from "@/lib/results/tables";
import type { AnalysedCounts, ConditionExclusions, FlaggedRater, StudyResults } from "@/lib/results/types";
import { CohortTables } from "./cohorts";
import { type FetchTable, FindingList, named, numeric, SavedTable, SideBySide, text } from "./parts";

interface FlaggedProps {
  flagged: readonly FlaggedRater[];
  file: ResultTable | undefined;
  fetchWhole?: FetchTable;
  /** Offers to change what becomes of someone. */
  actionFor?: (rater: FlaggedRater) => ReactNode;
}

function fateOf({ excludedBy, keptDespite }: FlaggedRater): string {
  if (excludedBy.length > 0) return "Left out";
  return keptDespite ? "Kept despite the rule" : "Kept";
}

function rulesInForce({ rules, rulesByVersion }: StudyResults["screening"]): string {
  if (rules.length === 0) return "No rule is in force. The analysis plan can apply some, to every session.";
  if (!rulesByVersion) return `People are left out if ${ruleWords(rules)}.`;
  const parts = [...groupBy(rulesByVersion, (each) => ruleWords(each.rules))].map(
    ([words, own]) =>
      `In ${versionList(own.map(({ version }) => version))}, ${words ? `people are left out if ${words}` : "no rule applies"}.`,
  );
  return `${parts.join(" ")} The analysis plan can hold every session to the same rules.`;
}

export function Flagged({ flagged, file, fetchWhole, actionFor }: FlaggedProps): ReactNode {
  return (
    <SavedTable<FlaggedRater>
      file={file}
      fetchWhole={fetchWhole}
      caption="Screening runs once, on everybody. A flag leaves someone out only if its rule is in force."
      rows={flagged}
      columns={[
        text("Participant", ({ participant }) => <span className="whitespace-nowrap">{participant}</span>),
        text("Why", ({ flags }) =>
          flags.map(({ rule, scale, reason }) => (
            <p key={`${rule} ${scale}`} className="min-w-44">
              <b className="font-medium">{scale === null ? rule : `${rule}, on ${scale}`}:</b> {reason}
            </p>
          )),
        ),
        text("In the results", fateOf),
        ...(actionFor && flagged.some(actionFor) ? [numeric("Change", actionFor)] : []),
      ]}
    />
  );
}

interface ScreeningProps extends Pick<FlaggedProps, "actionFor"> {
  results: StudyResults;
  subject: RatedScale;
  flaggedCount: number;
  fetchWhole?: FetchTable;
}

/** Who was left out and why, and what difference that made. */
export function ScreeningView({ results, subject, flaggedCount, fetchWhole, actionFor }: ScreeningProps): ReactNode {
  const { screening, sessions } = results;
  const tables = studyWideTables(results);
  const fates = (Object.keys(SESSION_FATES) as (keyof AnalysedCounts)[]).filter(
    (fate) => (sessions[fate] ?? 0) > 0 || fate === "analysed",
  );
  return (
    <>
      <FindingList
        findings={[
          {
            label: "Flagged",
            value: counted(flaggedCount, "participant"),
            detail: `For ${subject.id in results.scales ? "their ratings, " : ""}their playback, their speed or a failed attention check.`,
          },
          {
            label: "Left out by a rule",
            value: counted(sessions.byRule, "participant"),
            detail: rulesInForce(screening),
          },
        ]}
      />
      <Flagged
        flagged={screening.flagged}
        file={named(tables, "flagged")}
        fetchWhole={fetchWhole}
        actionFor={actionFor}
      />
      <SideBySide>
        <SavedTable<keyof AnalysedCounts>
          file={named(tables, "sessions")}
          rows={fates}
          columns={[text("Sessions", (fate) => SESSION_FATES[fate]), numeric("Count", (fate) => sessions[fate] ?? 0)]}
        />
        <SavedTable<ConditionExclusions>
          file={named(tables, "exclusions")}
          rows={screening.conditions}
          columns={[
            text("Condition", ({ stimulus }) => stimulus),
            numeric("Rated it", ({ rated }) => rated),
            numeric("By a researcher", ({ byResearcher }) => byResearcher),
            numeric("By a rule", ({ byRule }) => byRule),
            numeric("Kept", ({ kept }) => kept),
          ]}
        />
      </SideBySide>
      <CohortTables subject={subject} prefix="rules" cohorts={ruleCohorts(results, subject.id)} />
    </>
  );
}
