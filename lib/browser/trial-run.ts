import type { ContinuousChange, EarlierViewing, TrialAnswer } from "@/lib/protocol/answer";
import type { BlindTrial, Presentation } from "@/lib/protocol/blind";
import type { PracticeFault } from "@/lib/replication/driving/practice";
import { PRACTICE_TRIES } from "@/lib/replication/driving/task";
import type { FinishedDrive } from "./driving/live-trial";
import type { BrowserNotes } from "./notes";
import { Observable } from "./observable";
import { type PartRecord, playbackOf, type Ratings, trialAnswer, type Viewing } from "./trial-answer";

export type ContinuousLevel = ContinuousChange["level"];
type Reason = EarlierViewing["reason"];

export interface TrialView {
  phase: "break" | "ready" | "lead-in" | "playing" | "lead-out" | "not-passed" | "rating" | "answered";
  part: number;
  level: ContinuousLevel;
  /** Why the trial is being shown again. */
  restart: Reason | null;
}

/** What a trial's earlier viewings would be if the page were reloaded now. */
interface ViewingsNote {
  index: number;
  viewings: EarlierViewing[];
}

export const VIEWINGS_NOTE = "viewings";

/** The faults of each try at a driving practice that did not pass. */
const triesNote = ({ index }: BlindTrial): string => `practice ${index}`;

/** One trial from its first viewing to its answer. Viewings are kept apart: each begins at the start, unanswered. */
export class TrialRun extends Observable<TrialView> {
  private earlier: EarlierViewing[] = [];
  private parts: PartRecord[] = [];
  private changes: ContinuousChange[] = [];
  private drive: FinishedDrive | undefined;

  constructor(
    readonly trial: BlindTrial,
    private readonly notes: BrowserNotes,
    private readonly feedback?: Presentation["feedback"],
  ) {
    super({ phase: trial.breakBefore || trial.block ? "break" : "ready", part: 0, level: "unanswered", restart: null });
    this.earlier = this.noted();
    if (this.earlier.length > 0) this.change({ phase: "ready", restart: "reload" });
    if (this.triesLeft === 0) this.change({ phase: "not-passed" });
  }

  get failedTries(): PracticeFault[][] {
    return this.notes.read<PracticeFault[][]>(triesNote(this.trial)) ?? [];
  }

  get triesLeft(): number {
    return Math.max(0, PRACTICE_TRIES - this.failedTries.length);
  }

  private get hasFailed(): boolean {
    return this.trial.kind === "practice" && Boolean(this.drive?.faults.length);
  }

  private get onLastPart(): boolean {
    return this.current().part === (this.trial.parts ?? 1) - 1;
  }

  get offersFeedback(): boolean {
    return this.onLastPart || this.feedback === "every-clip";
  }

  endBreak(): void {
    this.change({ phase: "ready" });
  }

  begin(): void {
    // Another tab may have shown this trial meanwhile.
    const noted = this.noted();
    if (noted.length > this.earlier.length) this.earlier = noted;
    this.change({ phase: "lead-in" });
  }

  /** Ends the pause before or after a clip. */
  proceed(): void {
    const { phase } = this.current();
    if (phase === "lead-out") this.change({ phase: this.hasFailed ? "not-passed" : "rating" });
    if (phase !== "lead-in") return;
    this.noteViewing();
    this.change({ phase: "playing" });
  }

  setLevel(level: ContinuousLevel, seconds: number): void {
    const view = this.current();
    if (view.phase !== "playing" || !this.offersFeedback || level === view.level) return;
    // An event's timestamp can be a little older than the change before it.
    const t = Math.max(Number(seconds.toFixed(3)), this.changes.at(-1)?.t ?? 0);
    if (this.onLastPart) this.changes.push({ t, level });
    this.change({ level });
  }

  endPart(record: PartRecord, drive?: FinishedDrive): void {
    if (this.current().phase !== "playing") return;
    this.drive = drive;
    if (this.hasFailed) this.notes.write(triesNote(this.trial), [...this.failedTries, drive?.faults]);
    this.parts.push(record);
    this.noteViewing();
    if (this.onLastPart) this.change({ phase: "lead-out" });
    else this.change({ phase: "lead-in", part: this.current().part + 1, level: "unanswered" });
  }

  /** The first time, the trial starts again. After that the clip runs on, and hidden time is unanswered. A drive cannot run on. */
  hide(soFar?: PartRecord): void {
    if (!this.isWatching()) return;
    // A page that is being reloaded is hidden first, so this is also its last chance to take a note.
    if (this.hasShownAny()) this.noteViewing(soFar);
    if (this.trial.driving || !this.earlier.some(({ reason }) => reason === "hidden")) this.interrupt("hidden", soFar);
    else if (soFar) this.setLevel("unanswered", soFar.playedSeconds);
  }

  interrupt(reason: Reason, soFar?: PartRecord): void {
    if (!this.isWatching()) return;
    if (this.hasShownAny()) this.restart(reason, soFar);
    else this.change({ phase: "ready" });
  }

  practiseAgain(): void {
    this.restart("practice");
    this.begin();
  }

  /** Null for any answer after the first. */
  answer(given: Ratings): TrialAnswer | null {
    if (this.current().phase !== "rating") return null;
    this.change({ phase: "answered" });
    return { ...trialAnswer(given, this.viewing(), this.earlier), ...this.drive?.answer };
  }

  private isWatching(): boolean {
    return this.current().phase === "playing" || this.current().phase === "lead-in";
  }

  private hasShownAny(): boolean {
    return this.current().phase === "playing" || this.parts.length > 0;
  }

  private restart(reason: Reason, soFar?: PartRecord): void {
    this.earlier = [...this.earlier, { ...this.viewing(soFar), reason }];
    // The note of a hidden viewing says "reload" until the page proves to be alive, by playing again.
    if (reason !== "hidden") this.notes.write(VIEWINGS_NOTE, { index: this.trial.index, viewings: this.earlier });
    this.parts = [];
    this.changes = [];
    this.publish({ phase: "ready", part: 0, level: "unanswered", restart: reason });
  }

  private viewing(soFar?: PartRecord): Viewing {
    return { continuous: [...this.changes], playback: playbackOf(soFar ? [...this.parts, soFar] : this.parts) };
  }

  private noted(): EarlierViewing[] {
    const note = this.notes.read<ViewingsNote>(VIEWINGS_NOTE);
    return note?.index === this.trial.index ? note.viewings : [];
  }

  private noteViewing(soFar?: PartRecord): void {
    const viewings = [...this.earlier, { ...this.viewing(soFar), reason: "reload" }];
    this.notes.write(VIEWINGS_NOTE, { index: this.trial.index, viewings });
  }

  private change(change: Partial<TrialView>): void {
    this.publish({ ...this.current(), ...change });
  }
}
