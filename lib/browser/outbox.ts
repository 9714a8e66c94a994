import { type ApiError, sendStored } from "./api";
import { askForHalt, type Halt, haltOf } from "./halt";
import { dropLetter, keepLetter, keptLetters, LETTERS_NAME, type Letter } from "./letter-store";
import { Observable } from "./observable";
import { pause, untilAnswered } from "./retry";

export interface OutboxState {
  letter: Letter;
  /** `superseded`: the server already had another answer, which stands. */
  status: "sending" | "delayed" | "stored" | "superseded" | "refused" | Halt;
}

export interface Outbox extends Observable<readonly OutboxState[]> {
  post(letter: Letter): Promise<void>;
}

export const isWaiting = ({ status }: OutboxState): boolean => status === "sending" || status === "delayed";

const RECHECK_MS = 10_000;

/** Lists every letter that this page has met, delivered or not. Each is sent on its own, so none holds up another. */
class SendingOutbox extends Observable<readonly OutboxState[]> implements Outbox {
  // Every tab takes up every letter: it then knows what is answered, and still sends it if the writer is closed.
  private readonly otherTabs = new BroadcastChannel(LETTERS_NAME);

  constructor() {
    super([]);
    this.otherTabs.onmessage = ({ data }: MessageEvent<Letter>) => this.deliver(data);
    addEventListener("beforeunload", (event) => this.current().some(isWaiting) && event.preventDefault());
  }

  async post(letter: Letter): Promise<void> {
    await keepLetter(letter);
    this.otherTabs.postMessage(letter);
    this.deliver(letter);
  }

  async deliver(letter: Letter): Promise<void> {
    if (this.current().some((delivery) => delivery.letter.id === letter.id)) return;
    this.publish([...this.current(), { letter, status: "sending" }]);
    const mark = (status: OutboxState["status"]): void =>
      this.publish(this.current().map((delivery) => (delivery.letter === letter ? { letter, status } : delivery)));
    const { path, method, body, token } = letter;
    const refusal = await untilAnswered(
      (signal) => sendStored(method, path, { body, token, signal }),
      () => mark("delayed"),
    ).then(
      () => null,
      (error: ApiError) => error,
    );
    let halt = haltOf(refusal);
    if (refusal && !halt && refusal.status !== 409) {
      await keepLetter({ ...letter, refusal: refusal.message });
      // A refused answer is offered as a file, but only for as long as its author is neither withdrawn nor erased.
      for (halt = await askForHalt(token); !halt; halt = await askForHalt(token)) {
        mark("refused");
        await pause(RECHECK_MS);
      }
    }
    mark(halt ?? (refusal ? "superseded" : "stored"));
    await dropLetter(letter);
  }
}

/** Also sends all that earlier pages left behind, whoever's it is. Open one for a page. */
export async function openOutbox(): Promise<Outbox> {
  const outbox = new SendingOutbox();
  for (const letter of await keptLetters()) outbox.deliver(letter);
  return outbox;
}

/** For a preview: every letter counts as stored, and goes nowhere. */
export class DiscardingOutbox extends Observable<readonly OutboxState[]> implements Outbox {
  constructor() {
    super([]);
  }

  async post(letter: Letter): Promise<void> {
    this.publish([...this.current(), { letter, status: "stored" }]);
  }
}
