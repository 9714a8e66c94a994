import { useEffect, useEffectEvent, useState, useSyncExternalStore } from "react";
import type { Observable } from "@/lib/browser/observable";
import { readScreenEntry, writeScreenEntry } from "@/lib/browser/screen-entry";
import type { BrowserSession } from "@/lib/browser/session";

export function useCurrent<Value>({ subscribe, current }: Observable<Value>): Value {
  return useSyncExternalStore(subscribe, current);
}

export function useKeyPresses(onPress: (event: KeyboardEvent) => void): void {
  const onKey = useEffectEvent(onPress);
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

/** Like state, but a reload of this tab keeps it. Give the component a new `key` for each screen. */
export function useScreenEntry<Value>(
  session: BrowserSession,
  screen: string,
  blank: Value,
): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => readScreenEntry<Value>(session, screen) ?? blank);
  const write = (next: Value): void => {
    writeScreenEntry(session, screen, next);
    setValue(next);
  };
  return [value, write];
}

function onResize(listener: () => void): () => void {
  addEventListener("resize", listener);
  return () => removeEventListener("resize", listener);
}

export function useWindowSize(): { width: number; height: number } {
  return {
    width: useSyncExternalStore(onResize, () => innerWidth),
    height: useSyncExternalStore(onResize, () => innerHeight),
  };
}

/** A ref that moves the focus to its element when that appears, since each screen replaces the one before. */
export function takeFocus(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true });
}
