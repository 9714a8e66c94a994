import { type ReactNode, useId } from "react";
import { isText, type Mark, outlineOf } from "@/lib/figures/drawing";

/** Inside an `svg`. At most one box clips any of them. */
export function Marks({ marks }: { marks: readonly Mark[] }): ReactNode {
  const clipId = useId();
  const [box] = marks.flatMap((mark) => (isText(mark) ? [] : (mark.clip ?? [])));
  const drawn = marks.map((mark, key) => {
    if (isText(mark)) {
      const { text, x, y, size, colour, anchor } = mark;
      return (
        <text key={key} x={x} y={y} fontSize={size} fill={colour} textAnchor={anchor} pointerEvents="none">
          {text}
        </text>
      );
    }
    const { d, fill = "none", fillOpacity, stroke, width, dashes, round, clip, title } = mark;
    return (
      <path
        key={key}
        {...{ d, fill, fillOpacity, stroke }}
        strokeWidth={width}
        strokeDasharray={dashes?.join(" ") || undefined}
        strokeLinecap={round ? "round" : undefined}
        clipPath={clip && `url(#${clipId})`}
      >
        {title && <title>{title}</title>}
      </path>
    );
  });
  return (
    <g strokeLinejoin="round">
      {box && (
        <clipPath id={clipId}>
          <path d={outlineOf(box)} />
        </clipPath>
      )}
      {drawn}
    </g>
  );
}
