import type { Session } from "./session";

interface Draft<Value> {
  participant: string;
  screen: string;
  value: Value;
}

// One note for the whole tab, so that a draft never outlives the next one, whoever writes that.
const DRAFT_NOTE = "draft";

/** What has been entered on a screen and not yet sent. Another person's is discarded unread. */
export function readDraft<Value>(session: Session, screen: string): Value | undefined {
  const draft = session.tabNotes.read<Draft<Value>>(DRAFT_NOTE);
  if (draft?.participant === session.state.participant) return draft.screen === screen ? draft.value : undefined;
  forgetDraft(session);
  return undefined;
}

export function writeDraft({ state, tabNotes }: Session, screen: string, value: unknown): void {
  tabNotes.write(DRAFT_NOTE, { participant: state.participant, screen, value });
}

export function forgetDraft({ tabNotes }: Pick<Session, "tabNotes">): void {
  tabNotes.write(DRAFT_NOTE, undefined);
}
