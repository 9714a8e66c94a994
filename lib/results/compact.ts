import {
  FEEDBACK_STATES,
  type FeedbackLevel,
  type FeedbackState,
  type ParticipantShares,
} from "@/lib/analysis/feedback/continuous";
import { itemAt } from "@/lib/arrays";
import type { ScreenOutReason } from "@/lib/protocol/clearance";
import type { TrialFlag } from "@/lib/protocol/flags";
import { GROUP_COLUMN, groupOf } from "./assigned-groups";
import { LANGUAGE_COLUMN, languageOf } from "./languages";
import { type PackedNumbers, packNumbers } from "./packed-numbers";
import { type AskedQuestion, questionsOf } from "./questions";
import { type RowKind, rowKind, type TrialRecord, trialRecords, versionOf } from "./records";
import { type SessionStatus, type StoredClip, type StoredSession, type StoredVersion, sessionStatus } from "./stored";
import { type PackedShares, packShares, unpackShares } from "./time-shares";

// All that results need of a page of sessions, in a small part of its size. It holds no recruitment id or free text.

export interface SessionFacts {
  participant: string;
  version: number;
  status: SessionStatus;
  screenedOut: ScreenOutReason | null;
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
  ratings: Int8Array;
  /** Trial `n` has the continuous changes from `changeStarts[n]` up to `changeStarts[n + 1]`. */
  changeStarts: Int32Array;
  changeTimes: PackedNumbers;
  /** A slider's value, or below 0 for a state. */
  changeLevels: PackedNumbers;
  timeShares: PackedShares;
}

/** In a pooled version that lacks the scale. */
const NOT_ASKED = -128;
/** A browser gives times to the millisecond. */
const MS_PER_SECOND = 1000;

function factsOf(
  session: StoredSession,
  questions: readonly AskedQuestion[],
  records: readonly TrialRecord[],
): SessionFacts {
  const rated = records.filter(({ kind }) => kind !== "practice");
  const answers = questions.flatMap(({ column, question, answerOf }) => {
    const answer = answerOf(session);
    return question.kind === "choice" && typeof answer === "string" ? [[column, answer]] : [];
  });
  return {
    participant: session.participant,
    version: session.version,
    status: sessionStatus(session),
    screenedOut: session.screenedOut,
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

function stateCode(state: FeedbackState): number {
  let place = 0;
  while (place < FEEDBACK_STATES.length && FEEDBACK_STATES[place] !== state) place++;
  return -1 - place;
}

function compactChanges(
  stored: readonly StoredSession[],
): Pick<CompactPage, "changeStarts" | "changeTimes" | "changeLevels"> {
  // Screening does not read the feedback.
  const trials = stored.flatMap((session) => session.trials).map(({ continuous = [] }) => continuous);
  const changeStarts = new Int32Array(trials.length + 1);
  const times = new Float64Array(trials.reduce((total, changes) => total + changes.length, 0));
  const levels = new Float64Array(times.length);
  let end = 0;
  for (const [trial, changes] of trials.entries()) {
    for (const { t, level } of changes) {
      times[end] = t;
      levels[end++] = typeof level === "number" ? level : stateCode(level);
    }
    changeStarts[trial + 1] = end;
  }
  return { changeStarts, changeTimes: packNumbers(times, MS_PER_SECOND), changeLevels: packNumbers(levels, 1) };
}

/** The scales are those of the last of `versions`. */
export function compactSessions(versions: readonly StoredVersion[], stored: readonly StoredSession[]): CompactPage {
  const sessions: SessionFacts[] = [];
  const subjects: Subject[] = [];
  const subjectNumbers = new Map<StoredClip | string, number>();
  const columns = { trials: [] as number[], ratings: [] as number[] };
  const { scales } = itemAt(versions, versions.length - 1).protocol;
  const questions = new Map(versions.map((version) => [version, questionsOf([version])]));
  const everyRecord: TrialRecord[][] = [];
  for (const session of stored) {
    const version = versionOf(versions, session);
    const records = trialRecords(versions, session);
    everyRecord.push(records);
    for (const record of records) {
      // A clip belongs to one slot of one version.
      const key =
        record.side === null
          ? record.clip
          : `${version.number} ${record.slot} ${record.side} ${record.otherStimulus ?? ""}`;
      let subject = subjectNumbers.get(key);
      if (subject === undefined) {
        subject = subjects.push(subjectIn(record)) - 1;
        subjectNumbers.set(key, subject);
      }
      columns.trials.push(sessions.length, subject, record.trial.index);
      for (const { id } of scales) {
        const rating = record.trial.ratings[id];
        if (rating === undefined && version.protocol.scales.some((scale) => scale.id === id))
          throw new Error(`A trial of ${session.participant} has no rating for ${id}.`);
        columns.ratings.push(rating ?? NOT_ASKED);
      }
    }
    const facts = factsOf(session, questions.get(version) ?? [], records);
    const group = groupOf(version, session);
    if (group !== undefined) facts.answers[GROUP_COLUMN] = group;
    facts.answers[LANGUAGE_COLUMN] = languageOf(version, session);
    sessions.push(facts);
  }
  return {
    sessions,
    subjects,
    trials: new Int32Array(columns.trials),
    ratings: new Int8Array(columns.ratings),
    ...compactChanges(stored),
    timeShares: packShares(everyRecord),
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
    this.session = itemAt(page.sessions, page.trials[3 * place] ?? -1);
    this.subject = itemAt(page.subjects, page.trials[3 * place + 1] ?? -1);
    this.index = page.trials[3 * place + 2] ?? -1;
  }

  /** `scale` is a position in the protocol's list. */
  rating(scale: number): number {
    const { ratings, trials } = this.page;
    return ratings[(this.place * 3 * ratings.length) / trials.length + scale] ?? NOT_ASKED;
  }

  wasAsked(scale: number): boolean {
    return this.rating(scale) !== NOT_ASKED;
  }

  /** Over all the participant's showings of the condition. Only the first of them has any. */
  timeShares(): ParticipantShares | null {
    return unpackShares(this.page.timeShares, this.place);
  }

  changes(): { t: number; level: FeedbackLevel }[] {
    const { changeStarts, changeTimes, changeLevels } = this.page;
    const changes = [];
    for (let at = itemAt(changeStarts, this.place), end = itemAt(changeStarts, this.place + 1); at < end; at++) {
      const level = (changeLevels.values[at] ?? 0) / changeLevels.divisor;
      const t = (changeTimes.values[at] ?? 0) / changeTimes.divisor;
      changes.push({ t, level: level < 0 ? itemAt(FEEDBACK_STATES, -1 - level) : level });
    }
    return changes;
  }
}

export function trialsOf(page: CompactPage): Trial[] {
  return [...trialsOn([page])];
}

export type Trials = Iterable<Trial> & { length: number };

/** Each is made when its turn comes, so going through them takes no memory. */
export function trialsOn(pages: readonly CompactPage[]): Trials {
  return {
    length: pages.reduce((total, page) => total + page.trials.length / 3, 0),
    *[Symbol.iterator]() {
      for (const page of pages)
        for (let place = 0; place < page.trials.length / 3; place++) yield new Trial(page, place);
    },
  };
}
