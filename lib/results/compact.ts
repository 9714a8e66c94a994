import { FEEDBACK_STATES, type FeedbackLevel } from "@/lib/analysis/continuous";
import { itemAt } from "@/lib/arrays";
import type { TrialFlag } from "@/lib/protocol/flags";
import { questionsOf } from "./questions";
import { type RowKind, rowKind, type TrialRecord, trialRecords, versionOf } from "./records";
import { type SessionStatus, type StoredSession, type StoredVersion, sessionStatus } from "./stored";

// All that results need of a page of sessions, in about a tenth of its size. It holds no recruitment id or free text.

export interface SessionFacts {
  participant: string;
  version: number;
  status: SessionStatus;
  /** By a researcher. */
  excluded: boolean;
  /** To multiple-choice questions, by column name. */
  answers: Record<string, string>;
  /** The flags of each trial that has any, practice apart. */
  flags: TrialFlag[][];
  /** Practice apart. */
  trials: number;
}

/** What a trial showed. */
export interface Subject {
  kind: RowKind;
  stimulus: string;
  family: string | null;
  level: number | null;
  otherStimulus: string | null;
  side: number | null;
  version: number;
  slot: string;
  clip: string;
  seconds: number;
  hasFeedback: boolean;
}

export interface CompactPage {
  sessions: SessionFacts[];
  subjects: Subject[];
  /** Three numbers for each trial: its session, its subject and its index. */
  trials: Int32Array;
  /** For each trial, its rating on each of the newest version's scales, or NOT_ASKED. */
  ratings: Uint8Array;
  /** Trial `n` has the continuous changes from `changeStarts[n]` up to `changeStarts[n + 1]`. */
  changeStarts: Int32Array;
  changeTimes: Float64Array;
  /** A slider's value, or below 0 for a state. */
  changeLevels: Float64Array;
}

/** In a pooled version that lacks the scale. */
const NOT_ASKED = 255;

function factsOf(session: StoredSession, version: StoredVersion, records: readonly TrialRecord[]): SessionFacts {
  const rated = records.filter(({ kind }) => kind !== "practice");
  const answers = questionsOf([version]).flatMap(({ column, question, answerOf }) => {
    const answer = answerOf(session);
    return question.kind === "choice" && typeof answer === "string" ? [[column, answer]] : [];
  });
  return {
    participant: session.participant,
    version: session.version,
    status: sessionStatus(session),
    excluded: session.exclusionReason !== null,
    answers: Object.fromEntries(answers),
    flags: rated.map(({ trial }) => trial.flags).filter((flags) => flags.length > 0),
    trials: rated.length,
  };
}

function subjectIn(record: TrialRecord): Subject {
  const { stimulus, family, level, otherStimulus, side, slot, clip, version } = record;
  const shown = { stimulus, family, level, otherStimulus, side, slot, clip: clip.hash, seconds: clip.seconds };
  return {
    ...shown,
    kind: rowKind(record),
    version: version.number,
    hasFeedback: version.protocol.continuous !== "off",
  };
}

/** The scales are those of the last of `versions`. */
export function compactSessions(versions: readonly StoredVersion[], stored: readonly StoredSession[]): CompactPage {
  const sessions: SessionFacts[] = [];
  const subjects: Subject[] = [];
  const subjectNumbers = new Map<string, number>();
  const columns = { trials: [] as number[], ratings: [] as number[], times: [] as number[], levels: [] as number[] };
  const changeStarts = [0];
  const { scales } = itemAt(versions, versions.length - 1).protocol;
  for (const session of stored) {
    const version = versionOf(versions, session);
    const records = trialRecords(versions, session);
    for (const record of records) {
      const key = `${version.number} ${record.slot} ${record.side} ${record.otherStimulus ?? ""}`;
      if (!subjectNumbers.has(key)) subjectNumbers.set(key, subjects.push(subjectIn(record)) - 1);
      columns.trials.push(sessions.length, subjectNumbers.get(key) ?? 0, record.trial.index);
      for (const { id } of scales) {
        const rating = record.trial.ratings[id];
        if (rating === undefined && version.protocol.scales.some((scale) => scale.id === id))
          throw new Error(`A trial of ${session.participant} has no rating for ${id}.`);
        columns.ratings.push(rating ?? NOT_ASKED);
      }
      for (const { t, level } of record.trial.continuous) {
        columns.times.push(t);
        columns.levels.push(typeof level === "number" ? level : -1 - FEEDBACK_STATES.indexOf(level));
      }
      changeStarts.push(columns.times.length);
    }
    sessions.push(factsOf(session, version, records));
  }
  return {
    sessions,
    subjects,
    trials: Int32Array.from(columns.trials),
    ratings: Uint8Array.from(columns.ratings),
    changeStarts: Int32Array.from(changeStarts),
    changeTimes: Float64Array.from(columns.times),
    changeLevels: Float64Array.from(columns.levels),
  };
}

/** One trial of a compact page. */
export class Trial {
  readonly session: SessionFacts;
  readonly subject: Subject;
  readonly index: number;

  constructor(
    private readonly page: CompactPage,
    private readonly place: number,
  ) {
    this.session = itemAt(page.sessions, itemAt(page.trials, 3 * place));
    this.subject = itemAt(page.subjects, itemAt(page.trials, 3 * place + 1));
    this.index = itemAt(page.trials, 3 * place + 2);
  }

  /** `scale` is a position in the protocol's list. */
  rating(scale: number): number {
    const { ratings, trials } = this.page;
    return itemAt(ratings, (this.place * 3 * ratings.length) / trials.length + scale);
  }

  wasAsked(scale: number): boolean {
    return this.rating(scale) !== NOT_ASKED;
  }

  changes(): { t: number; level: FeedbackLevel }[] {
    const { changeStarts, changeTimes, changeLevels } = this.page;
    const changes = [];
    for (let at = itemAt(changeStarts, this.place), end = itemAt(changeStarts, this.place + 1); at < end; at++) {
      const level = changeLevels[at] ?? 0;
      changes.push({ t: changeTimes[at] ?? 0, level: level < 0 ? itemAt(FEEDBACK_STATES, -1 - level) : level });
    }
    return changes;
  }
}

export function trialsOf(page: CompactPage): Trial[] {
  return Array.from({ length: page.trials.length / 3 }, (_, place) => new Trial(page, place));
}
