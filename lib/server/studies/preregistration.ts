import type { NamedProtocol } from "@/lib/design/tests/factors";
import { InputError } from "@/lib/input-error";
import type { Protocol } from "@/lib/protocol/schema";
import { STAGES } from "@/lib/protocol/stage";
import type { AnalysisPatch } from "@/lib/results/analysis-plan/plan";
import { download } from "../http/download";
import { loadedRecords } from "../plugins/loaded";
import { factsOf } from "../protocols/stored";
import { protocolOfVersion } from "../protocols/version";
import { readVersions } from "../results/read";
import { runtime } from "../runtime";
import { draftOf, runnableDraftOf, type Study } from "./study";
import { listVersions } from "./versions";

/** Once there are live ratings, it is too late to mend a planned test. */
export async function checkPreregistration(protocol: Protocol): Promise<void> {
  if (!protocol.preregistration) return;
  const faults = await runtime().compute("faultsOfPreregistration", protocol, { lane: "short" });
  if (faults.length > 0) throw new InputError(`Mend the pre-registration first, under Design. ${faults.join(" ")}`);
}

/** Before the transaction begins, since finding a large design's factors takes a while. */
export async function checkExploratoryTests(study: Study, patch: AnalysisPatch | null | undefined): Promise<void> {
  const tests = Object.values(patch?.tests ?? {}).filter((own) => own !== null);
  if (tests.length === 0) return;
  const versions: NamedProtocol[] = [{ protocol: await draftOf(study) }];
  for (const stage of STAGES) versions.push(...(await readVersions(study.id, stage)));
  const unknown = await runtime().compute("unknownInTests", { tests, versions }, { lane: "short" });
  if (unknown) throw new InputError(`The analysis plan was not changed: ${unknown}.`);
}

async function draftToRegister(study: Study): Promise<{ protocol: Protocol; hash: string }> {
  const draft = await runnableDraftOf(study);
  await checkPreregistration(draft);
  if (await runtime().compute("renewedDraft", { draft, plugins: loadedRecords() }, { lane: "short" }))
    throw new InputError("A plug-in's code has changed, so opening would change the hash. Open a pilot first.");
  return { protocol: draft, hash: factsOf(draft).hash };
}

export async function exportPreregistration(study: Study, version: number | undefined): Promise<Response> {
  const registered =
    version === undefined
      ? await draftToRegister(study)
      : {
          protocol: await protocolOfVersion(study, version),
          hash: (await listVersions(study.id)).find(({ number }) => number === version)?.hash ?? "",
        };
  const text = await runtime().compute("preregistrationOf", { title: study.title, ...registered }, { lane: "short" });
  const name = `${study.slug}-preregistration-${registered.hash.slice(0, 8)}.md`;
  return download(name, "text/markdown; charset=utf-8", text);
}
