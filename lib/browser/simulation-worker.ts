import type { PluginRecord } from "@/lib/replication/plugins/plugin";
import { explain } from "./explain";
import { runOnServer } from "./plugins";
import { loader, type Reply, TASKS, type TaskName } from "./simulation-tasks";

const PROGRESS_INTERVAL_MS = 100;

const reply = (message: Reply): void => postMessage(message);

addEventListener(
  "message",
  async ({ data }: MessageEvent<{ task: TaskName; input: unknown; plugins: PluginRecord[] }>) => {
    loader.plugins = data.plugins.map(runOnServer);
    let reportedAt = -Infinity;
    const onProgress = (done: number, total: number): void => {
      if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = performance.now();
      reply({ progress: { done, total } });
    };
    try {
      reply({ result: await TASKS[data.task](data.input, onProgress) });
    } catch (error) {
      reply({ error: explain(error) });
    }
  },
);
