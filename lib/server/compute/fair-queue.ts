export interface Capacity {
  atOnce: number;
  /** Less than `atOnce` keeps a place that no single owner can take. */
  atOncePerOwner: number;
}

interface Account {
  running: number;
  /** Each starts one piece of work, oldest first. */
  waiting: Set<() => void>;
  /** When it was last served, or came. */
  lastServed: number;
}

/** Bounds how much work runs at once. Owners take turns, so one's backlog cannot shut another out. */
export class FairQueue {
  readonly #accounts = new Map<string, Account>();
  #running = 0;
  #served = 0;

  constructor(private readonly capacity: Capacity) {}

  /** Work whose signal aborts while it waits is never begun. Work that has begun must heed the signal itself. */
  async run<Result>(owner: string, work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    signal?.throwIfAborted();
    const account = this.#accounts.get(owner) ?? { running: 0, waiting: new Set(), lastServed: ++this.#served };
    this.#accounts.set(owner, account);
    await new Promise<void>((resolve, reject) => {
      const start = (): void => {
        signal?.removeEventListener("abort", leave);
        resolve();
      };
      const leave = (): void => {
        account.waiting.delete(start);
        this.#serve();
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", leave, { once: true });
      account.waiting.add(start);
      this.#serve();
    });
    try {
      return await work();
    } finally {
      account.running--;
      this.#running--;
      this.#serve();
    }
  }

  #serve(): void {
    const { atOnce, atOncePerOwner } = this.capacity;
    for (const [owner, { running, waiting }] of this.#accounts) {
      if (running === 0 && waiting.size === 0) this.#accounts.delete(owner);
    }
    if (this.#running === atOnce) return;
    const [account] = [...this.#accounts.values()]
      .filter(({ running, waiting }) => waiting.size > 0 && running < atOncePerOwner)
      .sort((first, second) => first.running - second.running || first.lastServed - second.lastServed);
    const [start] = account?.waiting ?? [];
    if (!account || !start) return;
    account.waiting.delete(start);
    account.running++;
    account.lastServed = ++this.#served;
    this.#running++;
    start();
  }
}
