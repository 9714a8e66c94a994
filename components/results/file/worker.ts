import type { FileOptions } from "@/lib/analysis/analyse-file";
import type { StatedTests } from "@/lib/protocol/preregistration";
import { analyseChosenFiles, testChosenFiles } from "./analyse-file";
import type { ChosenFiles } from "./chosen-files";

type Message = { chosen: ChosenFiles; options: FileOptions; tests?: StatedTests | null };

addEventListener("message", async ({ data: { chosen, options, tests } }: MessageEvent<Message>) => {
  postMessage(
    await (tests === undefined ? analyseChosenFiles(chosen, options) : testChosenFiles(chosen, options, tests)),
  );
});
