// Longer than the time that requests in flight are given.
const PATIENCE_MS = 40_000;

// Windows sends the last two when its console window is closed, and for Ctrl+Break.
const SIGNALS = ["SIGINT", "SIGTERM", ...(process.platform === "win32" ? ["SIGHUP", "SIGBREAK"] : [])];

function giveUp(): never {
  console.error("ghostlap: the database did not answer while the server was stopping.");
  process.exit(1);
}

/** Stops in good order. npm passes Ctrl+C on as well as the terminal, so a repeated signal is ignored. */
export function stopOnSignal(stop: () => Promise<void>): void {
  let isStopping = false;
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      if (isStopping) return;
      isStopping = true;
      setTimeout(giveUp, PATIENCE_MS);
      void stop().then(() => process.exit(0));
    });
  }
}
