import { useEffect, useEffectEvent } from "react";

/** Calls back when the page comes into view again, from another tab or by Back. */
export function useReturnToPage(callback: () => void): void {
  const onChange = useEffectEvent(() => document.hidden || callback());
  useEffect(() => {
    document.addEventListener("visibilitychange", onChange);
    return () => document.removeEventListener("visibilitychange", onChange);
  }, []);
}
