import { PLUGIN_PATIENCE_SECONDS } from "@/lib/replication/plugins/failure";

const LOOK_MS = 100;

export const SILENCE = `gave no answer within ${PLUGIN_PATIENCE_SECONDS} s`;

interface Watched {
  /** The steps that have been answered so far, out of `total`. */
  done(): number;
  total: number;
  onShare?: (share: number) => void;
  onSilence(): void;
  /** Given what `onShare` threw. */
  onUnwanted(error: unknown): void;
}

/** Gives the function that ends the watch. It counts looks and not time, so a computer that slept blames no plug-in. */
export function watch({ done, total, onShare, onSilence, onUnwanted }: Watched): () => void {
  let [seen, idleLooks] = [0, 0];
  const timer = setInterval(() => {
    const now = done();
    idleLooks = now === seen ? idleLooks + 1 : 0;
    seen = now;
    if (idleLooks * LOOK_MS >= PLUGIN_PATIENCE_SECONDS * 1000) return onSilence();
    try {
      // A share of 0 would mark the run's beginning.
      onShare?.(Math.max(now, 1) / total);
    } catch (error) {
      onUnwanted(error);
    }
  }, LOOK_MS);
  return () => clearInterval(timer);
}
