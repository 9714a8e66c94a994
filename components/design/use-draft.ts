import { useRef, useState } from "react";
import { FaultyFields, useFaultyFields } from "@/components/forms/faulty-fields";
import { unsavedWork, useUnsavedWork } from "@/components/ui/use-unsaved-work";
import { followEdit } from "@/lib/design/follow-edits";
import { sameSettings } from "@/lib/design/settings";
import { switchMethod } from "@/lib/design/switch-method";
import { withTranslationsInStep } from "@/lib/design/translations";
import type { Protocol } from "@/lib/protocol/schema";

export interface Saved {
  protocol: Protocol;
  revision: number;
}

interface DraftState {
  /** What the server held when these edits began. */
  base: Saved;
  draft: Protocol;
  earlier: Protocol[];
  /** The design as it was on leaving each method, latest last. */
  left: Protocol[];
  /** Text that has not reached the draft. */
  typed: FaultyFields;
}

export interface Draft extends Omit<DraftState, "earlier"> {
  unsaved: boolean;
  edit: (next: Protocol) => void;
  /** Puts a design from elsewhere in the place of this one. */
  replace: (next: Protocol) => void;
  chooseMethod: (method: string) => void;
  undo: (() => void) | null;
  /** After a save, or after meeting someone else's. */
  rebase: (base: Saved) => void;
}

const MOST_UNDONE = 100;
const LEAVING = "This design has changes that are not saved. Leave without them?";

export function useDraft(studyId: string, saved: Saved): Draft {
  const key = `design of ${studyId}`;
  const fresh = { base: saved, draft: saved.protocol, earlier: [], left: [] };
  const [state, setState] = useState<DraftState>(
    () => unsavedWork<DraftState>(key) ?? { ...fresh, typed: new FaultyFields() },
  );
  const { base, draft, earlier, left, typed } = state;
  const [, faulty] = useFaultyFields(typed);
  const unsaved = faulty.length > 0 || !sameSettings(draft, base.protocol);
  if (!unsaved && saved.revision > base.revision) setState({ ...fresh, typed });
  useUnsavedWork(key, unsaved ? state : null, LEAVING);

  const typingIn = useRef<EventTarget | null>(null);
  const change = (next: Protocol): void => {
    // A run of keystrokes in one field is undone as one.
    const field = window.event instanceof InputEvent ? window.event.target : null;
    const continues = unsaved && field !== null && field === typingIn.current;
    typingIn.current = field;
    setState((now) => ({
      ...now,
      draft: withTranslationsInStep(next),
      earlier: continues ? now.earlier : [...now.earlier.slice(1 - MOST_UNDONE), now.draft],
    }));
  };
  const edit = (next: Protocol): void => change(followEdit(draft, next));
  const replace = (next: Protocol): void => {
    typed.discard();
    change(next);
    setState((now) => ({ ...now, left: [] }));
  };
  const chooseMethod = (method: string): void => {
    edit(switchMethod(draft, method, left));
    setState((now) => ({ ...now, left: [...left.filter((design) => design.method !== draft.method), draft] }));
  };
  // Typing that ended in a fault left the design as it was, and is no step to undo.
  const step = earlier.findLastIndex((each) => !sameSettings(each, draft));
  const undo = (): void => {
    typingIn.current = null;
    if (faulty.length > 0) typed.discard();
    else setState({ ...state, draft: earlier[step] ?? draft, earlier: earlier.slice(0, step) });
  };
  const rebase = (next: Saved): void => setState((now) => ({ ...now, base: next }));
  return {
    base,
    draft,
    left,
    typed,
    unsaved,
    edit,
    replace,
    chooseMethod,
    undo: step >= 0 || faulty.length > 0 ? undo : null,
    rebase,
  };
}
