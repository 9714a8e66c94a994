import { useEffect, useState } from "react";
import { KEY_CODES } from "@/lib/browser/driving/controls";
import type { Keys } from "@/lib/replication/car/keys";

const RELEASED: Keys = { up: false, down: false, left: false, right: false };

/** The keys that are held. The object changes in place, without a render. */
export function useHeldKeys(): Keys {
  const [keys] = useState({ ...RELEASED });
  useEffect(() => {
    const mounted = new AbortController();
    const { signal } = mounted;
    const onKey = (event: KeyboardEvent): void => {
      const key = KEY_CODES[event.code];
      const pressed = event.type === "keydown";
      if (!key || (pressed && (event.ctrlKey || event.metaKey || event.altKey))) return;
      event.preventDefault();
      keys[key] = pressed;
    };
    addEventListener("keydown", onKey, { signal });
    addEventListener("keyup", onKey, { signal });
    // A key that is let go in another window is never reported.
    addEventListener("blur", () => Object.assign(keys, RELEASED), { signal });
    return () => mounted.abort();
  }, [keys]);
  return keys;
}
