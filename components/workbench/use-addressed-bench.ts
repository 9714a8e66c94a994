import { useParams, usePathname } from "next/navigation";
import { useEffect, useEffectEvent, useState } from "react";
import { itemAt } from "@/lib/arrays";
import { BASE_PATH } from "@/lib/browser/api";
import { explain } from "@/lib/browser/explain";
import { isInputError } from "@/lib/input-error";
import { fragmentOf, readFragment } from "./address";
import { type Bench, benchSchema } from "./bench";
import { EXAMPLES } from "./examples";
import { keep, kept, replacing, type Setup } from "./kept-setup";

/** Safari refuses a page that rewrites its address too often. */
const RETRY_MS = 1000;

interface Addressed extends Setup {
  /** Why the address could not be read. It is left as it is until the next change. */
  damage: string | null;
}

/** With no settings in the address, or with those that it was last given, this tab goes on where it left off. */
function readAddress(): Addressed {
  const last = kept();
  const example = itemAt(EXAMPLES, 0).bench;
  if (last && [last.fragment, ""].includes(location.hash)) return { ...last, damage: null };
  try {
    return { ...replacing(last, location.hash ? readFragment(location.hash) : example), damage: null };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { ...replacing(last, example), damage: explain(error) };
  }
}

interface AddressedBench {
  /** Null on the server, which never sees that part of the address. */
  state: Addressed | null;
  setBench: (bench: Bench) => void;
  /** Puts other settings in the place of these, which can be returned to. */
  replace: (bench: Bench) => void;
}

/** The workbench's state, kept in the address. `onReplaced` hears when other settings have taken its place. */
export function useAddressedBench(onReplaced: () => void): AddressedBench {
  const [state, setState] = useState<Addressed | null>(null);
  const reread = useEffectEvent((): void => {
    if (!location.hash || (location.hash === kept()?.fragment && !state?.damage)) return;
    setState(readAddress());
    onReplaced();
  });
  useEffect(() => {
    setState(readAddress());
    // Back, Forward and a pasted fragment all fire this.
    addEventListener("popstate", reread);
    return () => removeEventListener("popstate", reread);
  }, []);

  // A link within the workbench drops the fragment, so it is written again after each navigation.
  const [path, navigation] = [usePathname(), useParams()];
  useEffect(() => {
    if (!state || state.damage) return;
    // An incomplete recipe could not be read back, so the address keeps the last complete one.
    const isComplete = benchSchema.safeParse(state.bench).success;
    const fragment = isComplete ? fragmentOf(state.bench) : (kept()?.fragment ?? "");
    keep({ bench: state.bench, earlier: state.earlier, fragment });
    let timer: ReturnType<typeof setTimeout> | undefined;
    // At once, because Next abandons a navigation under way when the address is rewritten.
    const write = (): void => {
      if (location.pathname !== BASE_PATH + path || !fragment || location.hash === fragment) return;
      try {
        history.replaceState(null, "", fragment);
      } catch {
        timer = setTimeout(write, RETRY_MS);
      }
    };
    write();
    return () => clearTimeout(timer);
  }, [state, path, navigation]);

  return {
    state,
    setBench: (bench) => setState({ bench, earlier: state?.earlier ?? null, damage: null }),
    replace: (bench) => {
      // A new entry in the history, so that Back returns to the settings that are replaced.
      history.pushState(null, "", location.href);
      setState({ ...replacing(state, bench), damage: null });
      onReplaced();
    },
  };
}
