import type { SessionState } from "@/lib/protocol/session-state";
import type { BrowserNotes } from "./notes";

interface Tab {
  state: Pick<SessionState, "participant">;
  tabNotes: BrowserNotes;
}

interface ScreenEntry<Value> {
  participant: string;
  screen: string;
  value: Value;
}

// One note for the whole tab, so that an entry never outlives the next one, whoever writes that.
const ENTRY_NOTE = "draft";

/** What has been entered on a screen and not yet sent. Another person's is discarded unread. */
export function readScreenEntry<Value>(session: Tab, screen: string): Value | undefined {
  const entry = session.tabNotes.read<ScreenEntry<Value>>(ENTRY_NOTE);
  if (entry?.participant === session.state.participant) return entry.screen === screen ? entry.value : undefined;
  forgetScreenEntry(session);
  return undefined;
}

export function writeScreenEntry({ state, tabNotes }: Tab, screen: string, value: unknown): void {
  tabNotes.write(ENTRY_NOTE, { participant: state.participant, screen, value });
}

export function forgetScreenEntry({ tabNotes }: Pick<Tab, "tabNotes">): void {
  tabNotes.write(ENTRY_NOTE, undefined);
}
