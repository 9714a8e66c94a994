/** Small values that can be written at once, even by a page that is closing. */
export interface BrowserNotes {
  read<Value>(key: string): Value | undefined;
  /** Undefined removes the note. */
  write(key: string, value: unknown): void;
}

export function memoryNotes(): BrowserNotes {
  const values = new Map<string, unknown>();
  return {
    read: <Value>(key: string) => values.get(key) as Value | undefined,
    write: (key, value) => void values.set(key, value),
  };
}

export function forgetNotes(prefix: string): void {
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(`${prefix} `)) localStorage.removeItem(key);
  } catch {
    // Storage that is blocked holds none.
  }
}

/** Kept across reloads. Where storage is blocked or full, they last as long as the page. */
export function browserNotes(
  prefix: string,
  storage: "localStorage" | "sessionStorage" = "localStorage",
): BrowserNotes {
  const unsaved = memoryNotes();
  return {
    read<Value>(key: string) {
      try {
        return unsaved.read<Value>(key) ?? JSON.parse(window[storage].getItem(`${prefix} ${key}`) ?? "");
      } catch {
        return undefined;
      }
    },
    write(key, value) {
      try {
        if (value === undefined) window[storage].removeItem(`${prefix} ${key}`);
        else window[storage].setItem(`${prefix} ${key}`, JSON.stringify(value));
        unsaved.write(key, undefined);
      } catch {
        unsaved.write(key, value);
      }
    },
  };
}
