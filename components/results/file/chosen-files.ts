import { counted, listSome } from "@/lib/analysis/wording";
import { sortOutTables } from "@/lib/tables/table-files";

export interface ChosenFiles {
  /** For messages. */
  name: string;
  tables: { name: string; file: Blob }[];
  /** The other files of a folder. */
  unread: string[];
  /** What a command would be given. */
  paths: string[];
}

export function chosenFiles(files: readonly File[]): ChosenFiles {
  const folder = files[0]?.webkitRelativePath.split("/")[0];
  const named = files.map((file) => ({ name: file.webkitRelativePath || file.name, file }));
  const paths = folder ? [folder] : named.map(({ name }) => name);
  const name = paths.length > 1 ? `${paths[0]} and ${paths.length - 1} more` : (paths[0] ?? "");
  if (!folder) return { name, tables: named, unread: [], paths };
  const byPath = new Map(named.map((each) => [each.name.slice(folder.length + 1), each]));
  const { tables, others } = sortOutTables([...byPath.keys()]);
  return { name, tables: tables.flatMap((path) => byPath.get(path) ?? []), unread: others, paths };
}

export function describeChosen({ tables, paths }: ChosenFiles): string {
  return tables.length === 1 ? (tables[0]?.name ?? "") : `${counted(tables.length, "file")}: ${listSome(paths, 3)}`;
}
