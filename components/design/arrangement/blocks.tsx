import type { ReactNode } from "react";
import { Labelled } from "@/components/forms/labelled";
import { levelsOf, listFactors, withFactors } from "@/lib/design/factors";
import { Choice, EditCard, Problems } from "../controls";
import { useDesign } from "../design-context";

const NONE = "";
const MOST_PAGES_SHOWN = 20;

export function BlocksCard(): ReactNode {
  const { draft, edit } = useDesign();
  const { blocks } = draft;
  const factors = listFactors(draft);
  const names = [...new Set([...factors.map(({ name }) => name), ...(blocks ? [blocks.by] : [])])];
  const values = levelsOf(factors.find(({ name }) => name === blocks?.by) ?? { values: [] }).map(String);
  const choose = (by: string): void =>
    edit(by === NONE ? { ...draft, blocks: undefined } : { ...withFactors(draft, factors), blocks: { by } });
  const write = (value: string, text: string): void => {
    const pages = blocks?.pages ?? [];
    // A page keeps its place in the list, by which its translations know it.
    const written = pages.some((page) => page.value === value)
      ? pages.map((page) => (page.value === value ? { value, text } : page))
      : [...pages, { value, text }];
    edit({ ...draft, blocks: blocks && { ...blocks, pages: written.some((page) => page.text) ? written : undefined } });
  };
  return (
    <EditCard
      title="Blocks"
      description="Show the conditions that share a factor's value together, such as all of one camera and then the other. The blocks' order is balanced between participants."
    >
      <div className="max-w-64">
        <Choice
          title="Show in blocks by"
          options={{ [NONE]: "No blocks", ...Object.fromEntries(names.map((name) => [name, name])) }}
          value={blocks?.by ?? NONE}
          onChange={choose}
        />
      </div>
      <Problems at="blocks" within />
      <div className="grid gap-4 empty:hidden sm:grid-cols-2">
        {values.slice(0, MOST_PAGES_SHOWN).map((value) => (
          <Labelled
            key={value}
            title={`Page before the block “${value}”`}
            description="In Markdown, under a heading such as “Part 1 of 2”. It can stay empty."
            control={(control) => (
              <textarea
                {...control}
                rows={3}
                value={blocks?.pages?.find((page) => page.value === value)?.text ?? ""}
                onChange={({ target }) => write(value, target.value)}
              />
            )}
          />
        ))}
      </div>
    </EditCard>
  );
}
