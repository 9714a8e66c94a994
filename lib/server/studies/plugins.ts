import { changedPlugins, lackingPlugins, pluginKindsIn } from "@/lib/design/plugins";
import { InputError } from "@/lib/input-error";
import type { Protocol } from "@/lib/protocol/schema";
import { pluginNotLoaded } from "@/lib/replication/plugins/failure";
import { conflict } from "../http/errors";
import { loadedRecords } from "../plugins/loaded";
import { writeDraft } from "../protocols/stored";
import { database, runtime } from "../runtime";
import { draftOf, type Study } from "./study";
import { frozenVersionNumbered } from "./versions";

const NOT_POOLED = "Conditions that use it do not pool with ratings of the earlier code.";

/**
 * The draft, once it records the code that this server has loaded. A plug-in that is not loaded keeps its record: its
 * clips may have been made already, or a worker may have it.
 */
export async function withLoadedCode(study: Study, draft: Protocol): Promise<Protocol> {
  if (!draft.plugins && pluginKindsIn(draft).length === 0) return draft;
  const plugins = loadedRecords();
  const [unknown] = lackingPlugins(draft, [...plugins, ...(draft.plugins ?? [])]);
  if (unknown) throw new InputError(`The clips cannot be made: ${pluginNotLoaded(unknown, plugins)}.`);
  const renewed = await runtime().compute("renewedDraft", { draft, plugins }, { lane: "short" });
  if (!renewed) return draft;
  await database().$transaction(async (transaction) => {
    const where = { id: study.id, revision: study.revision };
    const { count } = await transaction.study.updateMany({ where, data: { revision: { increment: 1 } } });
    if (count === 0) throw conflict("edited-meanwhile", "Someone changed this study at the same moment. Try again.");
    await writeDraft(transaction, study.id, renewed);
  });
  return draftOf(study);
}

/** The draft's plug-ins whose loaded code is not what it records, or not what the study was last opened with. */
async function withOtherCode({ id, openVersion }: Study, draft: Protocol): Promise<string[]> {
  const kinds = pluginKindsIn(draft);
  if (kinds.length === 0) return [];
  const opened = openVersion === null ? undefined : (await frozenVersionNumbered(id, openVersion)).protocol.plugins;
  const changed = changedPlugins([...(draft.plugins ?? []), ...(opened ?? [])], loadedRecords());
  return kinds.filter((kind) => changed.includes(kind));
}

/** What to say of an opening. Ask before `withLoadedCode`. */
export async function codeChangeWarnings(study: Study, draft: Protocol): Promise<string[]> {
  return (await withOtherCode(study, draft)).map(
    (kind) => `The plug-in "${kind}" has changed, and this version uses the new code. ${NOT_POOLED}`,
  );
}

/** What a researcher should know before opening the draft. */
export async function pluginNotes(study: Study, draft: Protocol): Promise<string[]> {
  const changed = (await withOtherCode(study, draft)).map(
    (kind) =>
      `The plug-in “${kind}” on this server has other code than the study was made with. The next opening makes its clips with the new code. ${NOT_POOLED}`,
  );
  const lacking = lackingPlugins(draft, loadedRecords()).map(
    (kind) =>
      `This server was started without the plug-in “${kind}”. Clips that have been made with it still play, but this server cannot preview the design or make new ones.`,
  );
  return [...changed, ...lacking];
}

/** A version's clips are made only by the code that it records. */
export function whyNotBakedHere({ plugins = [] }: Protocol): string | undefined {
  const loaded = loadedRecords();
  const [other] = changedPlugins(plugins, loaded);
  const lacking = plugins.find(({ kind }) => loaded.every((each) => each.kind !== kind))?.kind;
  const fault = other ? `has other code for the plug-in "${other}"` : lacking && `lacks the plug-in "${lacking}"`;
  return (
    fault &&
    `The clips cannot be made: the process that makes them ${fault}. Start every server and worker with the same --plugin and --program flags, and try again.`
  );
}
