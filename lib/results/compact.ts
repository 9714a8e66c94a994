import { type ChangeColumns, levelOfCode } from "@/lib/analysis/feedback/change-columns";
import type { FeedbackLevel } from "@/lib/analysis/feedback/continuous";
import type { ParticipantShares } from "@/lib/analysis/feedback/shares";
import { itemAt } from "@/lib/arrays";
import type { ScreenOutReason } from "@/lib/protocol/clearance";
import type { TrialFlag } from "@/lib/protocol/flags";
import { GROUP_COLUMN, groupOf } from "./assigned-groups";
import { packDrive } from "./driving/packed";
import { LANGUAGE_COLUMN, languageOf } from "./languages";
import { type PackedNumbers, packNumbers } from "./packed-numbers";
import { type AskedQuestion, questionsOf } from "./questions";
import { type TrialRecord, trialRecords, versionOf } from "./records";
import { type SessionStatus, type StoredClip, type StoredSession, type StoredVersion, sessionStatus } from "./stored";
import { type Subject, subjectIn } from "./subject";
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

export interface CompactPage extends PackedShares {
  sessions: SessionFacts[];
  subjects: Subject[];
  /** Three numbers for each trial: its session, its subject and its index. */
  trials: Int32Array;
  /** For each trial, its rating on each of the newest version's scales, or NOT_ASKED. */
  ratings: Int8Array;
  /** See `driving/packed.ts`. */
  drives: Float64Array;
  /** Trial `n` has the continuous changes from `changeStarts[n]` up to `changeStarts[n + 1]`. */
  changeStarts: Int32Array;
  changeTimes: PackedNumbers;
  /** Each is a `levelCode`. */
  changeLevels: PackedNumbers;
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

/** The scales are those of the last of `versions`. `changes` are those of the sessions' trials, in order. */
export function compactSessions(
  versions: readonly StoredVersion[],
  stored: readonly StoredSession[],
  changes: ChangeColumns,
): CompactPage {
  const sessions: SessionFacts[] = [];
  const subjects: Subject[] = [];
  const subjectNumbers = new Map<StoredClip | string, number>();
  const columns = { trials: [] as number[], ratings: [] as number[], drives: [] as number[] };
  const { scales } = itemAt(versions, versions.length - 1).protocol;
  const questions = new Map(versions.map((version) => [version, questionsOf([version])]));
  const shown: Subject[][] = [];
  for (const session of stored) {
    const version = versionOf(versions, session);
    const records = trialRecords(versions, session);
    const own: Subject[] = [];
    shown.push(own);
    for (const record of records) {
      const { track } = record.planned;
      // A clip belongs to one slot of one version.
      const key =
        record.side === null
          ? record.clip
          : `${version.number} ${record.slot} ${record.side} ${record.otherStimulus ?? ""}${track ? `\n${track.rungs} ${track.easy}` : ""}`;
      let subject = subjectNumbers.get(key);
      if (subject === undefined) {
        subject = subjects.push(subjectIn(record)) - 1;
        subjectNumbers.set(key, subject);
      }
      own.push(subjects[subject] as Subject);
      if (record.planned.driving) columns.drives.push(...packDrive(record, columns.trials.length / 3));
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
    drives: new Float64Array(columns.drives),
    changeStarts: changes.starts,
    changeTimes: packNumbers(changes.times, MS_PER_SECOND),
    changeLevels: packNumbers(changes.levels, 1),
    ...packShares(shown, changes),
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
    this.session = page.sessions[page.trials[3 * place] ?? -1] as SessionFacts;
    this.subject = page.subjects[page.trials[3 * place + 1] ?? -1] as Subject;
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

  /** Of a participant's showings of a condition, only the first has any. */
  holdsTimeShares(): boolean {
    return (this.page.shareStarts[this.place] ?? -1) >= 0;
  }

  /** Over all the participant's showings of the condition. */
  timeShares(): ParticipantShares {
    return unpackShares(this.page, this.place);
  }

  changes(): { t: number; level: FeedbackLevel }[] {
    const { changeStarts, changeTimes, changeLevels } = this.page;
    const changes = [];
    for (let at = itemAt(changeStarts, this.place), end = itemAt(changeStarts, this.place + 1); at < end; at++) {
      const level = (changeLevels.values[at] ?? 0) / changeLevels.divisor;
      const t = (changeTimes.values[at] ?? 0) / changeTimes.divisor;
      changes.push({ t, level: levelOfCode(level) });
    }
    return changes;
  }
}

/** `length` may count trials that are passed over. */
export type Trials = Iterable<Trial> & { length: number };

export interface TrialChoice {
  session?: (session: SessionFacts) => boolean;
  subject?: (subject: Subject) => boolean;
}

/** Each is made when its turn comes, so going through them takes no memory. */
export function trialsOn(pages: readonly CompactPage[], { session, subject }: TrialChoice = {}): Trials {
  return {
    length: pages.reduce((total, page) => total + page.trials.length / 3, 0),
    *[Symbol.iterator]() {
      for (const page of pages) {
        const { trials } = page;
        const sessions = page.sessions.map((each) => session?.(each) ?? true);
        const subjects = page.subjects.map((each) => subject?.(each) ?? true);
        for (let at = 0; at < trials.length; at += 3)
          if (sessions[trials[at] ?? 0] && subjects[trials[at + 1] ?? 0]) yield new Trial(page, at / 3);
      }
    },
  };
}
