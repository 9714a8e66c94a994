import type { CDPSession } from "@playwright/test";

/** Of all the browser's processes, in seconds. Other load on the machine changes it less than it does a frame rate. */
export async function processorTime(browserTools: CDPSession): Promise<number> {
  const { processInfo } = await browserTools.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}
