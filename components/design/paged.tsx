import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";

interface PagedProps<Item> {
  /** In the plural. */
  noun: string;
  items: readonly Item[];
  perPage: number;
  textOf: (item: Item) => string;
  children: (shown: { item: Item; index: number }[]) => ReactNode;
}

/** Draws one page of a long list, with a search, so that a large design stays quick. */
export function Paged<Item>({ noun, items, perPage, textOf, children }: PagedProps<Item>): ReactNode {
  // The matches are fixed when the search is typed, so that an item does not vanish while it is being edited.
  const [search, setSearch] = useState<{ text: string; among: number; found: number[] } | null>(null);
  const [wantedPage, setPage] = useState(0);
  const find = (text: string): void => {
    const wanted = text.trim().toLowerCase();
    const found = items.flatMap((item, index) => (textOf(item).toLowerCase().includes(wanted) ? [index] : []));
    setSearch(text ? { text, among: items.length, found } : null);
  };
  if (search && search.among !== items.length) find(search.text);
  const found = search?.found ?? [...items.keys()];
  const lastPage = Math.max(0, Math.ceil(found.length / perPage) - 1);
  const page = Math.min(wantedPage, lastPage);
  const shown = found.slice(page * perPage, (page + 1) * perPage).flatMap((index) => {
    const item = items[index];
    return item === undefined ? [] : [{ item, index }];
  });
  return (
    <div className="space-y-3">
      {(search || items.length > perPage) && (
        <div className="flex flex-wrap items-center gap-2">
          <input
            type="search"
            aria-label={`Search the ${noun}`}
            placeholder={`Search the ${noun}`}
            className="control py-1 sm:max-w-64"
            value={search?.text ?? ""}
            onChange={({ target }) => {
              find(target.value);
              setPage(0);
            }}
          />
          <span role="status" className="flex-1 whitespace-nowrap text-muted text-xs tabular-nums sm:text-right">
            {found.length === 0
              ? "None found"
              : `${page * perPage + 1} to ${page * perPage + shown.length} of ${found.length}`}
          </span>
          <Button size="small" disabled={page === 0} onClick={() => setPage(page - 1)}>
            Previous
          </Button>
          <Button size="small" disabled={page === lastPage} onClick={() => setPage(page + 1)}>
            Next
          </Button>
        </div>
      )}
      {children(shown)}
    </div>
  );
}
