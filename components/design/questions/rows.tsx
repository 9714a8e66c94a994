import type { ReactNode } from "react";
import { EditButton, Problems, TextSetting, useSetting } from "../controls";

interface RowsProps<Row> {
  at: string;
  noun: string;
  least: number;
  most: number;
  newRow: (rows: Row[]) => Row;
  /** What stands beside a row's label. */
  children: (at: string, index: number) => ReactNode;
}

/** A question's options or items, where each has a label and something more. */
export function LabelledRows<Row extends { label: string }>(props: RowsProps<Row>): ReactNode {
  const { at, noun, least, most, newRow, children } = props;
  const { value: rows, onChange } = useSetting<Row[]>(at);
  return (
    <div className="space-y-2">
      {rows.map((_, index) => (
        <fieldset
          key={index}
          aria-label={`${noun} ${index + 1}`}
          className="flex min-w-0 flex-wrap items-start gap-x-4 gap-y-1"
        >
          <div className="min-w-40 flex-1">
            <TextSetting at={`${at}.${index}.label`} title={`${noun} ${index + 1}`} />
          </div>
          {children(`${at}.${index}`, index)}
          <div className="mt-5">
            <EditButton
              variant="quiet"
              aria-label={`Remove ${noun.toLowerCase()} ${index + 1}`}
              disabled={rows.length <= least}
              onClick={() => onChange(rows.toSpliced(index, 1))}
            >
              Remove
            </EditButton>
          </div>
        </fieldset>
      ))}
      <Problems at={at} />
      <EditButton disabled={rows.length >= most} onClick={() => onChange([...rows, newRow(rows)])}>
        Add an {noun.toLowerCase()}
      </EditButton>
    </div>
  );
}
