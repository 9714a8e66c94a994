import { TABLE_MEDIA_TYPES } from "@/lib/api/results";

import type { Stage } from "@/lib/protocol/stage";
import type { TableFormat } from "@/lib/tables/write-table";
import { download } from "../http/download";
import type { Study } from "../studies/study";

export function downloadTable(
  study: Study,
  { stage, name, format }: { stage: Stage; name: string; format: TableFormat },
  bytes: Uint8Array,
): Response {
  return download(`${study.slug}-${stage}-${name}.${format}`, TABLE_MEDIA_TYPES[format], bytes);
}
