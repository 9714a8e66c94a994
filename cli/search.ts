import { z } from "zod";
import { counted } from "@/lib/analysis/wording";
import { viewSchema } from "@/lib/clip/view";
import { finalistsProtocol, USUAL_FINALISTS } from "@/lib/design/finalists";
import type { ProtocolFile } from "@/lib/design/protocol-file";
import { parseInput } from "@/lib/input-error";
import type { Protocol } from "@/lib/protocol/schema";
import { limitsSchema } from "@/lib/replication/check/limits";
import type { Loader } from "@/lib/replication/declaration";
import { searchPlanSchema } from "@/lib/replication/search/plan";
import { runSearch, type SearchResult, type TriedSetting } from "@/lib/replication/search/search";
import { changeText, goalText, settingsText, worstRatingText } from "@/lib/replication/search/wording";
import { sha256 } from "@/lib/server/secrets";
import { isHolder } from "@/lib/setting-paths";
import { refuseOverwriting, writeOutputFile } from "./files";
import { readJsonFile } from "./json-file";
import type { PluginFlags } from "./plugins";
import { printable, printJson, printTable, warn } from "./print";
import { reportProgress } from "./progress";
import { type RatingFlags, readRatingFlags } from "./rating-options";
import { loaderFor } from "./recipe-loader";

const FAILED_EXIT_CODE = 1;
const NEAREST_SHOWN = 3;
const CHASE_VIEW = viewSchema.parse({ camera: { kind: "chase" } });

interface SearchFlags extends PluginFlags, RatingFlags {
  json?: boolean;
  limits?: string;
  finalists?: string;
  study?: string;
  plan?: string;
}

function printSearch(result: SearchResult, shown: number): void {
  const { finalists, unmet, current, model, settingsTried } = result;
  const schemes = finalists.length + unmet.length;
  if (model) console.log(printable(model.statement));
  console.log(`On every run, a finalist ${goalText(result)}.`);
  console.log(`${finalists.length} of ${counted(schemes, "scheme")} can, from ${counted(settingsTried, "setting")}.\n`);
  const number = (value: unknown, digits: number) => (typeof value === "number" ? value.toFixed(digits) : "");
  const hasCost = Boolean(current?.measures.bytesPerSecond);
  const row = (setting: TriedSetting) => [
    printable(setting.family),
    settingsText(setting),
    number(setting.measures.bytesPerSecond, 0),
    number(setting.measures.packetsPerSecond, 1),
    ...(hasCost ? [changeText(setting, result)] : []),
    ...(model ? [worstRatingText(setting)] : []),
  ];
  const header = [
    "Scheme",
    "Setting",
    "Bytes/s",
    "Packets/s",
    hasCost && "Change in bytes",
    model && "Worst rating (95%)",
  ];
  const rows = [...finalists.slice(0, shown), ...(current ? [current] : [])].map(row);
  if (rows.length > 0) printTable([header.filter((cell) => typeof cell === "string"), ...rows], (column) => column < 2);
  if (current && current.faults.length > 0)
    console.log(`\nAs it stands, it is not good enough. ${current.faults.join("; ")}.`);
  if (finalists.length > 0) return;
  console.log("\nThese came nearest:");
  for (const setting of unmet.slice(0, NEAREST_SHOWN))
    console.log(`  ${printable(setting.family)}, ${settingsText(setting)}. ${setting.faults.join("; ")}.`);
}

/** A server opens no path, so each file that a recipe names travels in the protocol's file. */
async function withFilesInside(protocol: Protocol, loader: Loader): Promise<ProtocolFile> {
  const assets: ProtocolFile["assets"] = {};
  const hashes = new Map<string, string>();
  const copy = structuredClone(protocol);
  const replaceIn = async (value: unknown): Promise<void> => {
    if (!isHolder(value)) return;
    for (const inner of Object.values(value)) await replaceIn(inner);
    if (typeof value.file !== "string") return;
    if (!hashes.has(value.file)) {
      const bytes = await loader({ file: value.file });
      hashes.set(value.file, sha256(bytes));
      assets[sha256(bytes)] = Buffer.from(bytes).toString("base64");
    }
    value.asset = hashes.get(value.file);
    delete value.file;
  };
  await replaceIn(copy);
  return { protocol: copy, assets };
}

const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export async function searchCommand(path: string, flags: SearchFlags): Promise<void> {
  refuseOverwriting([path, flags.limits, flags.model], { "--plan": flags.plan, "--study": flags.study });
  const count = parseInput(z.coerce.number().int().min(1).default(USUAL_FINALISTS), flags.finalists, "--finalists");
  const rated = await readRatingFlags(flags);
  const limits = flags.limits === undefined ? undefined : await readJsonFile(flags.limits, () => limitsSchema);
  const loader = await loaderFor(path, flags);
  const sweep = await readJsonFile(path, (value) => searchPlanSchema(value, loader));
  if (flags.plan !== undefined) await writeOutputFile(flags.plan, asJson(sweep));
  const onProgress = (done: number, total: number) => reportProgress(done, total, "steps");
  const result = await runSearch(sweep, { ...rated, limits }, { loader, onProgress });
  // Printed first, so that a path that cannot be written does not cost a long search's results.
  if (flags.json) printJson(result);
  else printSearch(result, count);
  if (result.finalists.length === 0) process.exitCode = FAILED_EXIT_CODE;
  if (flags.study === undefined) return;
  if (result.finalists.length === 0) return warn(`there are no finalists, so ${flags.study} was not written`);
  const chosen = [...result.finalists.slice(0, count), ...(result.current ? [result.current] : [])];
  const file = await withFilesInside(finalistsProtocol(chosen, rated.model?.views[0] ?? CHASE_VIEW), loader);
  await writeOutputFile(flags.study, asJson(Object.keys(file.assets).length > 0 ? file : file.protocol));
}
