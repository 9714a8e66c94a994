"use client";

import {
  createContext,
  type ReactNode,
  use,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
import { Observable } from "@/lib/browser/observable";

/** Text that gives no value, and so has been applied nowhere. */
export interface FaultyText {
  text: string;
  fault: string;
  /** The value that is still in use, as the field writes it. */
  standsFor: string;
  /** What the text's valid beginning had applied, which a slow form can go on showing. */
  undone: string;
}

export interface FaultyField extends FaultyText {
  key: string;
  /** The views that lead to the field, and then its title. */
  place: string[];
  /** Puts the value in use back into the field, if that is on the page. */
  reset: () => void;
}

/** The faulty fields of one form, in view or not. Whatever uses the form's values waits until there are none. */
export class FaultyFields extends Observable<readonly FaultyField[]> {
  constructor() {
    super([]);
  }

  add(field: FaultyField): void {
    this.publish([...this.current().filter(({ key }) => key !== field.key), field]);
  }

  remove(key: string): void {
    if (this.current().some((field) => field.key === key)) {
      this.publish(this.current().filter((field) => field.key !== key));
    }
  }

  discard(fields = this.current()): void {
    for (const { key, reset } of fields) {
      reset();
      this.remove(key);
    }
  }
}

interface View {
  fields: FaultyFields;
  place: string[];
  isShown: () => boolean;
}

const ViewContext = createContext<View | null>(null);

export function useFaultyFields(kept?: FaultyFields): [fields: FaultyFields, faulty: readonly FaultyField[]] {
  const [fields] = useState(() => kept ?? new FaultyFields());
  return [fields, useSyncExternalStore(fields.subscribe, fields.current, fields.current)];
}

function Provider({ fields, place, children }: Omit<View, "isShown"> & { children: ReactNode }): ReactNode {
  const shown = useRef(false);
  useLayoutEffect(() => {
    shown.current = true;
    return () => {
      shown.current = false;
    };
  }, []);
  const written = JSON.stringify(place);
  const view = useMemo(() => ({ fields, place: JSON.parse(written), isShown: () => shown.current }), [fields, written]);
  return <ViewContext value={view}>{children}</ViewContext>;
}

/** The typed fields inside report to `fields`. */
export function TypedForm({ fields, children }: { fields: FaultyFields; children: ReactNode }): ReactNode {
  return (
    <Provider fields={fields} place={[]}>
      {children}
    </Provider>
  );
}

/**
 * A part of a form that can leave the page while its settings go on, as a section, a tab or a dialog does. Faulty text
 * in it is kept until it is shown again. Give each view a `key` of its own where one takes another's place.
 */
export function FormView({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const outer = use(ViewContext);
  if (!outer) return children;
  return (
    <Provider fields={outer.fields} place={[...outer.place, name]}>
      {children}
    </Provider>
  );
}

/** A field's faulty text. `name` tells the field from others in its view. */
export function useFaultyText(name: string, title: string): [FaultyText | null, (faulty: FaultyText | null) => void] {
  const view = use(ViewContext);
  const key = JSON.stringify([view?.place, name]);
  const [faulty, setFaulty] = useState<FaultyText | null>(
    () => view?.fields.current().find((field) => field.key === key) ?? null,
  );
  useLayoutEffect(() => {
    if (!view || !faulty) return view?.fields.remove(key);
    const field = { ...faulty, key, place: [...view.place, title], reset: () => setFaulty(null) };
    view.fields.add(field);
    // A field that goes while its view stays is gone for good, as a sender's is when another sender is chosen.
    return () =>
      queueMicrotask(() => view.isShown() && view.fields.current().includes(field) && view.fields.remove(key));
  }, [view, key, title, faulty]);
  return [faulty, setFaulty];
}

/** Says where each faulty field is, and offers to drop its text. */
export function FaultyFieldList({ fields }: { fields: FaultyFields }): ReactNode {
  const [, faulty] = useFaultyFields(fields);
  if (faulty.length === 0) return null;
  return (
    <ul aria-label="Faulty fields" className="space-y-2 text-xs">
      {faulty.map((field) => (
        <li
          key={field.key}
          className="wrap-anywhere rounded-md border border-red-700/25 bg-red-50 px-2.5 py-2 text-red-900"
        >
          {field.place.join(" › ")} {field.text.trim() ? `holds “${field.text}”, which cannot be used.` : "is empty."}{" "}
          <button type="button" className="font-medium underline" onClick={() => fields.discard([field])}>
            {field.standsFor && field.standsFor.length < 20 ? `Keep ${field.standsFor}` : "Keep what it held"}
          </button>
        </li>
      ))}
    </ul>
  );
}
