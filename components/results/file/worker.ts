import type { FileOptions } from "@/lib/analysis/analyse-file";
import { analyseChosenFiles } from "./analyse-file";
import type { ChosenFiles } from "./chosen-files";

addEventListener("message", async ({ data }: MessageEvent<{ chosen: ChosenFiles; options: FileOptions }>) => {
  postMessage(await analyseChosenFiles(data.chosen, data.options));
});
