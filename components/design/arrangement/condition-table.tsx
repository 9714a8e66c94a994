import type { ReactNode } from "react";
import { Table } from "@/components/ui/table";
import { useDesign } from "../design-context";
import { Paged } from "../paged";

interface ConditionTableProps {
  caption: string;
  columns: { header: string; cell: (condition: number, name: string) => ReactNode }[];
}

/** A row for each condition. */
export function ConditionTable({ caption, columns }: ConditionTableProps): ReactNode {
  const { conditions } = useDesign().draft;
  return (
    <Paged
      noun={`conditions, for ${caption.toLowerCase()}`}
      items={conditions}
      perPage={20}
      textOf={({ name }) => name}
    >
      {(shown) => (
        <Table
          caption={caption}
          rows={shown}
          rowKey={({ index }) => index}
          columns={[
            { header: "Condition", wraps: true, cell: ({ item }) => item.name },
            ...columns.map(({ header, cell }) => ({
              header,
              cell: ({ item, index }: (typeof shown)[number]) => cell(index, item.name),
            })),
          ]}
        />
      )}
    </Paged>
  );
}
