import type { FileOptions } from "@/lib/analysis/analyse-file";
import { analyseChosenFile } from "./analyse-file";

addEventListener("message", async ({ data }: MessageEvent<{ file: File; options: FileOptions }>) => {
  postMessage(await analyseChosenFile(data.file, data.options));
});
