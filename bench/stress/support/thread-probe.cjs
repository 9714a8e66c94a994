// Preloaded into a server. On SIGUSR2 it logs the most processor time that the requests' thread has spent between two
// ticks of a timer since the last signal. Processor time, so that other work on the machine does not count.
const { readFileSync } = require("node:fs");

if (require("node:worker_threads").isMainThread) {
  const usedMs = () => Number(readFileSync("/proc/thread-self/schedstat", "latin1").split(" ")[0]) / 1e6;
  let [last, longest] = [usedMs(), 0];
  setInterval(() => {
    const now = usedMs();
    [last, longest] = [now, Math.max(longest, now - last)];
  }, 2).unref();
  process.on("SIGUSR2", () => {
    console.error(`longest hold ${Math.max(longest, usedMs() - last)} ms`);
    [last, longest] = [usedMs(), 0];
  });
}
