import { type NamedProtocol, testDesignOf } from "@/lib/design/tests/factors";
import { preregistrationFaults, unknownNames } from "@/lib/design/tests/faults";
import type { StatedTests } from "@/lib/protocol/preregistration";
import type { Protocol } from "@/lib/protocol/schema";
import type { DataSet } from "@/lib/results/data-set";
import { testFiles } from "@/lib/results/inference/files";
import { studyTests, type TestsInput } from "@/lib/results/inference/study-tests";
import type { StudyTests } from "@/lib/results/inference/types";
import { preregistrationDocument } from "@/lib/results/preregistration-document";
import { type PackedPage, unpackPage } from "./packed-page";

export function testStudy(input: Omit<TestsInput, "pages"> & { pages: PackedPage[] }): StudyTests {
  return studyTests({ ...input, pages: input.pages.map(unpackPage) });
}

export function testFilesOf({ tests, ...dataSet }: DataSet & { tests: StudyTests }): [path: string, text: string][] {
  return testFiles(dataSet, tests);
}

export function faultsOfPreregistration(protocol: Protocol): string[] {
  return preregistrationFaults(protocol);
}

export function preregistrationOf(study: Parameters<typeof preregistrationDocument>[0]): string {
  return preregistrationDocument(study);
}

/** The first name in these tests that none of the versions has, under its own names or those by which it pools. */
export function unknownInTests({
  tests,
  versions,
}: {
  tests: StatedTests[];
  versions: NamedProtocol[];
}): string | null {
  const design = testDesignOf(versions);
  return tests.flatMap((own) => unknownNames(own, design))[0] ?? null;
}
