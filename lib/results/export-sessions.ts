import { RATINGS_COLUMNS } from "@/lib/protocol/columns";
import { comprehensionColumns, screenOutColumns } from "./clearance-columns";
import { groupColumns, languageColumns } from "./design-columns";
import { type CellColumn, column, type ExportTable, table } from "./export-table";
import { questionsOf } from "./questions";
import { type StoredSession, type StoredVersion, sessionStatus } from "./stored";

const SESSION_COLUMNS: CellColumn<StoredSession>[] = [
  column("participant", RATINGS_COLUMNS.participant, ({ participant }) => participant),
  column(
    "status",
    "finished, unfinished, screened-out or withdrawn. Of a withdrawn session, only what counts it is given.",
    sessionStatus,
  ),
  column("trialsStored", "Trials answered; 0 if withdrawn.", ({ trials }) => trials.length),
  column("trialsPlanned", "Trials in the whole session.", ({ plan }) => plan.length),
  column("flags", "Each flag that any trial has.", ({ trials }) =>
    [...new Set(trials.flatMap(({ flags }) => flags))].sort().join(" "),
  ),
  column("excluded", RATINGS_COLUMNS.excluded, ({ exclusionReason }) => exclusionReason !== null),
  {
    ...column("exclusionReason", "Why the session was left out.", ({ exclusionReason }) => exclusionReason),
    freeText: true,
  },
  column("version", RATINGS_COLUMNS.version, ({ version }) => version),
  column("stage", RATINGS_COLUMNS.stage, ({ stage }) => stage),
  { ...column("startedAt", "When consent was given (ISO 8601, UTC).", ({ createdAt }) => createdAt), personal: "time" },
  {
    ...column("completedAt", "When the completion code was given.", ({ completedAt }) => completedAt),
    personal: "time",
  },
];

/** All that it takes to count a session. */
const OF_THE_WITHDRAWN = ["participant", "status", "trialsStored", "version", "stage"];

function emptyIfWithdrawn(own: CellColumn<StoredSession>): CellColumn<StoredSession> {
  if (OF_THE_WITHDRAWN.includes(own.name)) return own;
  return { ...own, cell: (session) => (session.withdrawnAt ? null : own.cell(session)) };
}

export function participantsTable(versions: readonly StoredVersion[]): ExportTable {
  const questions = questionsOf(versions).map(({ column: name, description, personal, answerOf }) => ({
    ...column(name, description, answerOf),
    personal: personal ? ("answer" as const) : undefined,
    // An earlier version may have asked it as text.
    freeText: versions.some((version) =>
      questionsOf([version]).some((asked) => asked.column === name && asked.question.kind === "text"),
    ),
  }));
  const columns: CellColumn<StoredSession>[] = [
    ...SESSION_COLUMNS,
    column("place", "The session's place in the balanced design, from 0.", ({ place }) => place),
    ...groupColumns(versions),
    ...languageColumns(versions),
    column("devicePassed", "Whether the device check passed.", ({ device }) => device?.passed),
    column("browser", "The browser and its system.", ({ device }) => device?.browser),
    column("windowWidth", "In CSS pixels.", ({ device }) => device?.width),
    column("windowHeight", "In CSS pixels.", ({ device }) => device?.height),
    column("frameRate", "Frames a second in the device check.", ({ device }) => device?.frameRate),
    column("quality", "The picture's quality: low or high.", ({ device }) => device?.quality),
    column("touch", "Whether the device has a touch screen.", ({ device }) => device?.touch),
    ...screenOutColumns(versions),
    ...questions,
    ...comprehensionColumns(versions),
  ];
  return table(columns.map(emptyIfWithdrawn), (session) => [session]);
}

/** The only export with recruitment ids, which identify people across studies. It is not for publication. */
export function paymentsTable(versions: readonly StoredVersion[]): ExportTable {
  const columns: CellColumn<StoredSession>[] = [
    column("externalId", "The recruitment service's id.", ({ externalId }) => externalId),
    column("payment", "undecided, approved, paid or refused.", ({ payment }) => payment),
    column("paymentReason", "Why.", ({ paymentReason }) => paymentReason),
    column("completionCode", "The code that the participant was given.", ({ completionCode }) => completionCode),
    ...[...SESSION_COLUMNS, ...screenOutColumns(versions)].map(emptyIfWithdrawn),
  ];
  return table(columns, (session) => [session]);
}
