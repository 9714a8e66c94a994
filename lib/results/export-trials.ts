import { writeScaleRanges } from "@/lib/analysis/files/scale-ranges";
import { groupBy, itemAt } from "@/lib/arrays";
import { allRecipes } from "@/lib/design/bulk-edits";
import { METHOD_NAMES, methodOf } from "@/lib/methods";
import type { ContinuousChange } from "@/lib/protocol/answer";
import { RATINGS_COLUMN_NAMES, RATINGS_COLUMNS, type RatingsColumn } from "@/lib/protocol/columns";
import { hasAttentionCheck } from "@/lib/protocol/flags";
import { firstValueOf } from "@/lib/protocol/scale-values";
import { rangeOf, type Scale } from "@/lib/protocol/scales";
import { hasVideo } from "@/lib/protocol/videos";
import { ARTEFACT_MEASURES } from "@/lib/replication/artefacts";
import { MEASURES, type MeasureLabel } from "@/lib/replication/measures/measures";
import { measuresFor } from "@/lib/replication/scenarios";
import { intervalsOf, scalesOf } from "./analysis-plan/applied";
import { conditionsOf, familiesOf, type NamedFamily, typicalMeanError } from "./conditions";
import { anyOf } from "./describe-settings";
import { designColumns } from "./design-columns";
import { drivingColumns } from "./driving/columns";
import { linesWriter } from "./export-lines";
import { type CellColumn, column, type ExportTable, shared, table } from "./export-table";
import { pluginColumns } from "./plugin-columns";
import { rowKind, type TrialRecord, trialRecords } from "./records";
import { isBaked, type StoredSession, type StoredVersion } from "./stored";
import { trackColumns } from "./track-columns";

function checkOutcome({ version, planned, trial }: TrialRecord): string | null {
  if (!hasAttentionCheck(version.protocol, planned)) return null;
  return trial.flags.includes("attention") ? "failed" : "passed";
}

const RATINGS_CELLS: Record<RatingsColumn, CellColumn<TrialRecord>["cell"]> = {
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

function trialColumn(name: RatingsColumn): CellColumn<TrialRecord> {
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
function answerColumns(versions: readonly StoredVersion[]): Record<"scales" | "beside", CellColumn<TrialRecord>[]> {
  const declared = versions.flatMap((version) =>
    version.protocol.scales.flatMap((scale) =>
      methodOf(version.protocol).columns.map((own) => ({ ...own, version: version.number, scale })),
    ),
  );
  const columnsOf = (some: typeof declared): CellColumn<TrialRecord>[] =>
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
): CellColumn<TrialRecord>[] {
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

/** It goes last, so that the columns of earlier releases keep their places. */
function intervalColumn(analysed: readonly StoredVersion[]): CellColumn<TrialRecord> {
  const [intervals] = analysed.slice(-1).map(intervalsOf);
  const meaning = "curved or straight: whether intervals for levels allow for a bend between two tested levels.";
  return column("intervalMethod", meaning, () => intervals);
}

export function ratingsTable(versions: readonly StoredVersion[], analysed = versions): ExportTable {
  const fixed = RATINGS_COLUMN_NAMES.map(trialColumn);
  const { scales, beside } = answerColumns(versions);
  const clips = versions.flatMap((version) => Object.values(version.clips));
  // A car's measures are always there, so that every study's file has those columns.
  const declared = measuresFor(versions.flatMap(({ protocol }) => allRecipes(protocol))).filter(
    ({ key }) => MEASURES.some((usual) => usual.key === key) || clips.some((clip) => key in clip.measures),
  );
  const measureColumn = ({ key, label, unit, description }: MeasureLabel) =>
    column<TrialRecord>(key, `${label}${unit && ` (${unit})`}. ${description}`, ({ clip }) => clip.measures[key]);
  const measures = declared.map(measureColumn);
  const errors = new Map(conditionsOf(versions.filter(isBaked)).map((each) => [each.stimulus, typicalMeanError(each)]));
  const typical = column<TrialRecord>(
    "typicalMeanError",
    `For a condition in a family, its mean error (m) over 50 seeds and start points${versions.some(({ protocol }) => hasVideo(protocol)) ? ", or over its videos" : ""}.`,
    ({ stimulus }) => errors.get(stimulus),
  );
  const columns = [
    ...fixed.toSpliced(RATINGS_COLUMN_NAMES.indexOf("level") + 1, 0, ...scales),
    ...shared(byClip, [...pluginColumns(versions), ...measures]),
    ...shared(byStimulus, [typical]),
  ];
  const design = designColumns(versions);
  // These names are not reserved, so a scale that has one keeps it.
  const added = [
    ...shared(byFamily, analysisColumns(versions, analysed)),
    ...beside,
    ...trackColumns(versions),
    ...drivingColumns(versions).filter(({ name }) => design.every((factor) => factor.name !== name)),
    ...design,
  ].filter(({ name }) => scales.every((scale) => scale.name !== name));
  // A factor may have an artefact's name too, and keeps it.
  const artefacts = ARTEFACT_MEASURES.filter(
    ({ key }) => clips.some((clip) => key in clip.measures) && [...columns, ...added].every(({ name }) => name !== key),
  ).map(measureColumn);
  const last = [intervalColumn(analysed)].filter(({ name }) => scales.every((scale) => scale.name !== name));
  return table([...columns, ...added, ...shared(byClip, [...artefacts, ...last])], (session) =>
    trialRecords(versions, session),
  );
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

function columnOfItsTrial(name: RatingsColumn): CellColumn<Viewing> {
  const [cell, sharedBy] = [RATINGS_CELLS[name], SHARED_BY[name]];
  const own = column<Viewing>(name, RATINGS_COLUMNS[name], ({ record }) => cell(record));
  return { ...own, sharedBy: sharedBy && (({ record }) => sharedBy(record)) };
}

/** It has millions of rows, of which a viewing's differ only in the middle. None of its columns is ever withheld. */
export function continuousTable(versions: readonly StoredVersion[]): ExportTable {
  const before: CellColumn<Viewing>[] = [
    ...(["participant", "trial", "kind", "stimulus", "family"] as const).map(columnOfItsTrial),
    { ...columnOfItsTrial("level"), name: "conditionLevel" },
  ];
  const middle = [
    { name: "t", description: "The clip time of the change, in seconds. A clip starts unanswered." },
    { name: "level", description: "poor, ok, good or unanswered, or a slider's value from 0 to 100." },
  ];
  const after: CellColumn<Viewing>[] = [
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
