import type { CallOf } from "@/lib/api/calls";

import type { LinkVisit } from "@/lib/protocol/arrival";
import type { Landing, Prospect, SessionState } from "@/lib/protocol/session-state";
import { api, BASE_PATH } from "./api";
import { haltOf } from "./halt";
import { browserNotes } from "./notes";
import type { Outbox } from "./outbox";
import { randomKey } from "./random-key";
import { untilAnswered } from "./retry";
import { type BrowserSession, forgetSession, realSession } from "./session";

interface Ticket {
  /** Written before joining, so that a lost reply makes no second session. */
  joinKey: string;
  token?: string;
  participant?: string;
}

/** Someone whose pilot has ended may take the next stage afresh. Nobody loses a session under way, or a live one's code. */
function isResumed({ stage, completed, withdrawn, clearance }: SessionState, landing: Landing): boolean {
  return stage === landing.stage || stage === "live" || !(completed || withdrawn || clearance?.screenedOut);
}

/** One link in one browser. Links that differ in id, invitation or lab mode never share a session through it. */
export class Visit {
  private readonly notes = browserNotes(`ghostlap${BASE_PATH} visit`);
  private readonly key: string;

  constructor(
    private readonly landing: Landing,
    private readonly arrival: LinkVisit,
    private readonly outbox: Outbox,
  ) {
    this.key = JSON.stringify([landing.slug, arrival.id, arrival.join.invitation, arrival.lab]);
  }

  /** Null where this browser has nothing to resume. */
  async resume(onDelay: () => void): Promise<BrowserSession | null> {
    const { token, participant } = this.ticket() ?? {};
    if (!token) return null;
    try {
      const state = await untilAnswered((signal) => api("GET /session", { token, signal }), onDelay);
      if (isResumed(state, this.landing)) return realSession(state, token, this.outbox);
      // In a lab, whoever comes next is someone else.
      if (this.arrival.lab) this.forget();
    } catch (error) {
      if (haltOf(error) !== "erased") throw error;
      if (participant) forgetSession(participant);
      this.dropToken();
    }
    return null;
  }

  look(onDelay: () => void): Promise<Prospect> {
    const { params, body } = this.identifying();
    const call = { params, body: { ...body, language: this.landing.protocol.language } };
    return untilAnswered((signal) => api("POST /join/{slug}/prospect", { ...call, signal }), onDelay);
  }

  /** It needs no network for someone whom the server cannot know. */
  async stored(onDelay: () => void): Promise<Prospect["stored"]> {
    return Object.values(this.identifying().body).some(Boolean) ? (await this.look(onDelay)).stored : "nothing";
  }

  /** Call it only with consent to what this landing says. */
  async join({ version, stage, protocol: { language } }: Landing, onDelay: () => void): Promise<BrowserSession> {
    const { joinKey } = this.ticket() ?? { joinKey: randomKey() };
    this.notes.write(this.key, { joinKey });
    const body = {
      consent: true as const,
      joinKey,
      version: version ?? undefined,
      stage,
      language,
      ...this.arrival.join,
    };
    const call = { params: { slug: this.landing.slug }, body };
    const { token, ...state } = await untilAnswered((signal) => api("POST /join/{slug}", { ...call, signal }), onDelay);
    this.notes.write(this.key, { joinKey, token, participant: state.participant });
    return realSession(state, token, this.outbox);
  }

  /** Withdraws all that this person gave earlier, and gives their reference. */
  async withdraw(onDelay: () => void): Promise<string> {
    const call = this.identifying();
    const { participant } = await untilAnswered(
      (signal) => api("POST /join/{slug}/withdraw", { ...call, signal }),
      onDelay,
    );
    forgetSession(participant);
    return participant;
  }

  /** The outbox keeps the session's unsent answers, and goes on sending them. */
  forget(): void {
    this.notes.write(this.key, undefined);
  }

  private dropToken(): void {
    const ticket = this.ticket();
    if (ticket) this.notes.write(this.key, { joinKey: ticket.joinKey });
  }

  private identifying(): CallOf<"POST /join/{slug}/withdraw"> {
    const { id: externalId, join } = this.arrival;
    const body = { externalId, invitation: join.invitation, joinKey: this.ticket()?.joinKey };
    return { params: { slug: this.landing.slug }, body };
  }

  private ticket(): Ticket | undefined {
    return this.notes.read<Ticket>(this.key);
  }
}
