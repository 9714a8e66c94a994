import { useEffect } from "react";

// No page can stop the browser's Back button, so unsaved work outlives its page, and is there on coming back.
const unsaved = new Map<string, unknown>();

function warnOnUnload(event: BeforeUnloadEvent): void {
  if (unsaved.size > 0) event.preventDefault();
}

/** What `useUnsavedWork` was last given under this key. */
export function unsavedWork<Work>(key: string): Work | undefined {
  return unsaved.get(key) as Work | undefined;
}

/** For work that cannot be taken up again once its page has gone. */
export function dropUnsavedWork(key: string): void {
  unsaved.delete(key);
}

/** Asks `question` before a link leaves the page while there is `work`, which is null once it is saved. */
export function useUnsavedWork(key: string, work: unknown, question: string): void {
  useEffect(() => {
    if (work === null) unsaved.delete(key);
    else unsaved.set(key, work);
  }, [key, work]);
  useEffect(() => {
    // The app's own links change the page without unloading it.
    const ask = (event: MouseEvent): void => {
      const link = event.target instanceof Element ? event.target.closest("a") : null;
      const staysHere = !link || link.target || link.hasAttribute("download") || link.pathname === location.pathname;
      if (staysHere || event.ctrlKey || event.metaKey || event.shiftKey || !unsaved.has(key)) return;
      if (window.confirm(question)) unsaved.delete(key);
      else event.preventDefault();
    };
    window.addEventListener("beforeunload", warnOnUnload);
    document.addEventListener("click", ask, true);
    return () => document.removeEventListener("click", ask, true);
  }, [key, question]);
}
