import { writeScaleRanges } from "@/lib/analysis/files/scale-ranges";
import { groupBy, itemAt } from "@/lib/arrays";
import { allRecipes } from "@/lib/design/bulk-edits";
import { METHOD_NAMES, methodOf } from "@/lib/methods";
import type { ContinuousChange } from "@/lib/protocol/answer";
import { RATINGS_COLUMN_NAMES, RATINGS_COLUMNS, type RatingsColumn } from "@/lib/protocol/columns";
import { hasAttentionCheck } from "@/lib/protocol/flags";
import { firstValueOf } from "@/lib/protocol/scale-values";
import { rangeOf, type Scale } from "@/lib/protocol/scales";
import { MEASURES } from "@/lib/replication/measures/measures";
import { measuresFor } from "@/lib/replication/scenarios";
import { scalesOf } from "./analysis-plan/applied";
import { comprehensionColumns, screenOutColumns } from "./clearance-columns";
import { conditionsOf, familiesOf, type NamedFamily, typicalMeanError } from "./conditions";
import { anyOf } from "./describe-settings";
import { designColumns, groupColumns, languageColumns } from "./design-columns";
import { type Disclosure, FEWEST_TO_SHOW } from "./disclosure";
import { linesWriter, type WrittenColumn } from "./export-lines";
import { pluginColumns } from "./plugin-columns";
import { questionsOf } from "./questions";
import { rowKind, type TrialRecord, trialRecords } from "./records";
import { EVERY_TRIAL_FIELD, type TrialField } from "./session-page";
import { isBaked, type StoredSession, type StoredVersion, sessionStatus } from "./stored";
import { trackColumns } from "./track-columns";

export interface ExportColumn {
  name: string;
  /** For the codebook. */
  description: string;
  /** Typed by a participant or a researcher, and so left out of a data set for publication. */
  freeText?: boolean;
  /** A time, or an answer to a questionnaire, of which a data set for publication holds less. */
  personal?: "time" | "answer";
}

export interface ExportTable {
  columns: ExportColumn[];
  /** Gives a session's rows as CSV, in the named columns or else in all. */
  writer: (names?: readonly string[]) => (session: StoredSession) => string;
}

type Column<Row> = ExportColumn & WrittenColumn<Row>;

function column<Row>(name: string, description: string, cell: Column<Row>["cell"]): Column<Row> {
  return { name, description, cell };
}

function table<Row>(columns: Column<Row>[], rowsOf: (session: StoredSession) => Row[]): ExportTable {
  return {
    columns,
    writer: (names) => {
      const write = linesWriter(columns.filter(({ name }) => names?.includes(name) ?? true));
      return (session) => write(rowsOf(session));
    },
  };
}

function shared<Row>(sharedBy: (row: Row) => unknown, columns: Column<Row>[]): Column<Row>[] {
  return columns.map((own) => ({ ...own, sharedBy }));
}

function checkOutcome({ version, planned, trial }: TrialRecord): string | null {
  if (!hasAttentionCheck(version.protocol, planned)) return null;
  return trial.flags.includes("attention") ? "failed" : "passed";
}

const RATINGS_CELLS: Record<RatingsColumn, Column<TrialRecord>["cell"]> = {
  participant: ({ session }) => session.participant,
  trial: ({ trial }) => trial.index,
  kind: rowKind,
  stimulus: ({ stimulus }) => stimulus,
  family: ({ family }) => family,
  level: ({ level }) => level,
  role: ({ role }) => role,
  repeat: ({ planned }) => planned.repeat ?? false,
  method: ({ version }) => version.protocol.method,
  otherStimulus: ({ otherStimulus }) => otherStimulus,
  side: ({ side }) => side,
  comment: ({ trial }) => trial.comment,
  check: checkOutcome,
  flags: ({ trial }) => trial.flags.join(" "),
  clip: ({ clip }) => clip.hash,
  seconds: ({ clip }) => clip.seconds,
  version: ({ version }) => version.number,
  stage: ({ session }) => session.stage,
  excluded: ({ session }) => session.exclusionReason !== null,
  storedAt: ({ trial }) => trial.storedAt,
  frames: ({ trial }) => trial.playback.frames,
  droppedFrames: ({ trial }) => trial.playback.droppedFrames,
  longestGapMs: ({ trial }) => trial.playback.longestGapMs,
  hiddenMs: ({ trial }) => trial.playback.hiddenMs,
  viewings: ({ trial }) => trial.playback.viewings ?? trial.earlierViewings.length + 1,
  pictureWidth: ({ trial }) => trial.playback.width,
  pictureHeight: ({ trial }) => trial.playback.height,
};

const byClip = ({ clip }: TrialRecord) => clip;
const bySession = ({ session }: TrialRecord) => session;
const byStimulus = ({ stimulus }: TrialRecord) => stimulus;
const byFamily = ({ family }: TrialRecord) => family;

const SHARED_BY: Partial<Record<RatingsColumn, (record: TrialRecord) => unknown>> = {
  participant: bySession,
  stimulus: byStimulus,
  family: byFamily,
  clip: byClip,
  seconds: byClip,
  version: bySession,
  stage: bySession,
  excluded: bySession,
};

function trialColumn(name: RatingsColumn): Column<TrialRecord> {
  return {
    ...column(name, name === "method" ? `${anyOf(METHOD_NAMES)}.` : RATINGS_COLUMNS[name], RATINGS_CELLS[name]),
    sharedBy: SHARED_BY[name],
    freeText: name === "comment",
    personal: name === "storedAt" ? "time" : undefined,
  };
}

function describeScale(scale: Scale): string {
  const values =
    scale.kind === "slider"
      ? [`0 ${scale.low}`, `100 ${scale.high}`]
      : scale.labels.map((label, index) => `${index + firstValueOf(scale)} ${label}`);
  return `${scale.name}: ${scale.question} (${values.join(", ")})`;
}

/** The column of each scale, and those that a method puts beside it. Each is described as its latest version describes it. */
function answerColumns(versions: readonly StoredVersion[]): Record<"scales" | "beside", Column<TrialRecord>[]> {
  const declared = versions.flatMap((version) =>
    version.protocol.scales.flatMap((scale) =>
      methodOf(version.protocol).columns.map((own) => ({ ...own, version: version.number, scale })),
    ),
  );
  const columnsOf = (some: typeof declared): Column<TrialRecord>[] =>
    [...groupBy(some, ({ scale, suffix }) => scale.id + suffix)].map(([name, uses]) => {
      const { scale, remark } = itemAt(uses, uses.length - 1);
      const cells = new Map(uses.map(({ version, cell }) => [version, cell]));
      return column(name, describeScale(scale) + remark, ({ version, trial, side }) => {
        const answer = trial.ratings[scale.id];
        return answer === undefined ? null : cells.get(version.number)?.(answer, side);
      });
    });
  return {
    scales: columnsOf(declared.filter(({ suffix }) => suffix === "")),
    beside: columnsOf(declared.filter(({ suffix }) => suffix !== "")),
  };
}

/** With these, the file says by itself how to analyse it. */
function analysisColumns(
  versions: readonly StoredVersion[],
  analysed: readonly StoredVersion[],
): Column<TrialRecord>[] {
  const families = new Map<string | null, NamedFamily>(
    [...familiesOf(versions), ...familiesOf(analysed)].map((family) => [family.name, family]),
  );
  const scales = analysed.slice(-1).flatMap(scalesOf);
  const ranges = writeScaleRanges(
    new Map(scales.map((each) => [each.id, each.kind === "choice" ? each.kind : rangeOf(each)])),
  );
  return [
    column(
      "familyDirection",
      "falling or rising: how ratings are taken to move as the family's level grows.",
      ({ family }) => families.get(family)?.direction,
    ),
    column("familyUnit", "The unit of the family's level.", ({ family }) => families.get(family)?.unit),
    column(
      "scaleRanges",
      "Each scale that the results analyse, with its range. On a bipolar one, neither end is better.",
      () => ranges,
    ),
  ];
}

function ratingsTable(versions: readonly StoredVersion[], analysed = versions): ExportTable {
  const fixed = RATINGS_COLUMN_NAMES.map(trialColumn);
  const { scales, beside } = answerColumns(versions);
  const clips = versions.flatMap((version) => Object.values(version.clips));
  // A car's measures are always there, so that every study's file has those columns.
  const declared = measuresFor(versions.flatMap(({ protocol }) => allRecipes(protocol))).filter(
    ({ key }) => MEASURES.some((usual) => usual.key === key) || clips.some((clip) => key in clip.measures),
  );
  const measures = declared.map(({ key, label, unit, description }) =>
    column<TrialRecord>(key, `${label}${unit && ` (${unit})`}. ${description}`, ({ clip }) => clip.measures[key]),
  );
  const errors = new Map(conditionsOf(versions.filter(isBaked)).map((each) => [each.stimulus, typicalMeanError(each)]));
  const typical = column<TrialRecord>(
    "typicalMeanError",
    "For a condition in a family, its mean error (m) over 50 seeds and start points.",
    ({ stimulus }) => errors.get(stimulus),
  );
  const columns = [
    ...fixed.toSpliced(RATINGS_COLUMN_NAMES.indexOf("level") + 1, 0, ...scales),
    ...shared(byClip, [...pluginColumns(versions), ...measures]),
    ...shared(byStimulus, [typical]),
  ];
  // These names are not reserved, so a scale that has one keeps it.
  const added = [
    ...shared(byFamily, analysisColumns(versions, analysed)),
    ...beside,
    ...trackColumns(versions),
    ...designColumns(versions),
  ].filter(({ name }) => scales.every((scale) => scale.name !== name));
  return table([...columns, ...added], (session) => trialRecords(versions, session));
}

type Viewing = { record: TrialRecord; number: number; final: boolean; changes: readonly ContinuousChange[] };

function viewingsOf(record: TrialRecord): Viewing[] {
  return [...record.trial.earlierViewings, record.trial].map(({ continuous }, index, { length }) => ({
    record,
    number: index + 1,
    final: index === length - 1,
    changes: continuous,
  }));
}

function columnOfItsTrial(name: RatingsColumn): Column<Viewing> {
  const [cell, sharedBy] = [RATINGS_CELLS[name], SHARED_BY[name]];
  const own = column<Viewing>(name, RATINGS_COLUMNS[name], ({ record }) => cell(record));
  return { ...own, sharedBy: sharedBy && (({ record }) => sharedBy(record)) };
}

/** It has millions of rows, of which a viewing's differ only in the middle. None of its columns is ever withheld. */
function continuousTable(versions: readonly StoredVersion[]): ExportTable {
  const before: Column<Viewing>[] = [
    ...(["participant", "trial", "kind", "stimulus", "family"] as const).map(columnOfItsTrial),
    { ...columnOfItsTrial("level"), name: "conditionLevel" },
  ];
  const middle = [
    { name: "t", description: "The clip time of the change, in seconds. A clip starts unanswered." },
    { name: "level", description: "poor, ok, good or unanswered, or a slider's value from 0 to 100." },
  ];
  const after: Column<Viewing>[] = [
    column("viewing", "Which viewing of the clip, from 1.", ({ number }) => number),
    column("final", "Whether it is the last viewing, which is the one that results use.", ({ final }) => final),
    ...(["clip", "seconds", "version", "stage", "excluded"] as const).map(columnOfItsTrial),
  ];
  const writer = () => {
    const [writeBefore, writeAfter] = [linesWriter(before, ","), linesWriter(after)];
    const linesOf = (viewing: Viewing): string => {
      if (viewing.changes.length === 0) return "";
      const [start, end] = [writeBefore([viewing]), `,${writeAfter([viewing])}`];
      return start + viewing.changes.map(({ t, level }) => `${t},${level}`).join(end + start) + end;
    };
    return (session: StoredSession) => trialRecords(versions, session).flatMap(viewingsOf).map(linesOf).join("");
  };
  return { columns: [...before, ...middle, ...after], writer };
}

const SESSION_COLUMNS: Column<StoredSession>[] = [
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

function emptyIfWithdrawn(own: Column<StoredSession>): Column<StoredSession> {
  if (OF_THE_WITHDRAWN.includes(own.name)) return own;
  return { ...own, cell: (session) => (session.withdrawnAt ? null : own.cell(session)) };
}

function participantsTable(versions: readonly StoredVersion[]): ExportTable {
  const questions = questionsOf(versions).map(({ column: name, description, personal, answerOf }) => ({
    ...column(name, description, answerOf),
    personal: personal ? ("answer" as const) : undefined,
    // An earlier version may have asked it as text.
    freeText: versions.some((version) =>
      questionsOf([version]).some((asked) => asked.column === name && asked.question.kind === "text"),
    ),
  }));
  const columns: Column<StoredSession>[] = [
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
function paymentsTable(versions: readonly StoredVersion[]): ExportTable {
  const columns: Column<StoredSession>[] = [
    column("externalId", "The recruitment service's id.", ({ externalId }) => externalId),
    column("payment", "undecided, approved, paid or refused.", ({ payment }) => payment),
    column("paymentReason", "Why.", ({ paymentReason }) => paymentReason),
    column("completionCode", "The code that the participant was given.", ({ completionCode }) => completionCode),
    ...[...SESSION_COLUMNS, ...screenOutColumns(versions)].map(emptyIfWithdrawn),
  ];
  return table(columns, (session) => [session]);
}

export type ExportName = "ratings" | "continuous" | "participants" | "payments";

/** `analysed` are those of `versions` that the results are of. Left out, all. */
type TableMaker = (versions: readonly StoredVersion[], analysed?: readonly StoredVersion[]) => ExportTable;

export const EXPORT_TABLES: Record<ExportName, TableMaker> = {
  ratings: ratingsTable,
  continuous: continuousTable,
  participants: participantsTable,
  payments: paymentsTable,
};

/** All that each table needs to know of a trial. */
export const EXPORTED_TRIAL_FIELDS: Record<ExportName, readonly TrialField[]> = {
  ratings: EVERY_TRIAL_FIELD.filter((field) => field !== "continuous"),
  continuous: ["continuous", "earlierViewings"],
  participants: ["flags"],
  payments: ["flags"],
};

/** The columns that a file holds, each described as it is there. */
export function disclosedColumns(columns: readonly ExportColumn[], wanted: Partial<Disclosure>): ExportColumn[] {
  const caveats = {
    time: wanted.exactTimes === false && " Only the day is given.",
    answer:
      wanted.rareAnswers === false &&
      ` An answer is left empty if fewer than ${FEWEST_TO_SHOW} people gave it, or if it would give such an answer away.`,
  };
  return columns
    .filter(({ freeText }) => wanted.freeText || !freeText)
    .map(({ name, description, freeText, personal }) => {
      const caveat = (!freeText && personal && caveats[personal]) || "";
      return { name, description: description + caveat, freeText, personal };
    });
}
