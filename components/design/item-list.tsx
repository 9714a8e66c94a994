import type { ReactNode } from "react";
import { itemAt } from "@/lib/arrays";
import { EditButton, Problems, useSetting } from "./controls";

interface ItemListProps<Item> {
  at: string;
  noun: string;
  /** Takes the place of removing the last item, for a list that is absent rather than empty. */
  onEmptied?: () => void;
  children: (item: Item, at: string, index: number) => ReactNode;
}

/** Boxes that can be put in order and removed. */
export function ItemList<Item>({ at, noun, onEmptied, children }: ItemListProps<Item>): ReactNode {
  const { value: items = [], onChange } = useSetting<Item[] | undefined>(at);
  const swap = (index: number): void =>
    onChange(items.toSpliced(index, 2, itemAt(items, index + 1), itemAt(items, index)));
  return (
    <>
      {items.map((item, index) => {
        const name = `${noun} ${index + 1}`;
        return (
          <fieldset key={index} aria-label={name} className="min-w-0 space-y-3 rounded-md border border-line p-3">
            <div className="flex flex-wrap items-center sm:gap-1">
              <h3 className="flex-1 whitespace-nowrap font-medium text-sm">{name}</h3>
              <EditButton variant="quiet" disabled={index === 0} onClick={() => swap(index - 1)}>
                Move up
              </EditButton>
              <EditButton variant="quiet" disabled={index === items.length - 1} onClick={() => swap(index)}>
                Move down
              </EditButton>
              <EditButton
                variant="quiet"
                onClick={() => (items.length === 1 && onEmptied ? onEmptied() : onChange(items.toSpliced(index, 1)))}
              >
                Remove
              </EditButton>
            </div>
            {children(item, `${at}.${index}`, index)}
            <Problems at={`${at}.${index}`} />
          </fieldset>
        );
      })}
      <Problems at={at} />
    </>
  );
}
