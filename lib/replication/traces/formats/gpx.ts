import { InputError } from "@/lib/input-error";
import type { RowVisitor } from "@/lib/tables/grid-source";
import { type DriveFormat, visitUntil } from "./format";

const COLUMNS = ["time", "latitude", "longitude", "speed", "track"];
const POINT = /<(?:\w{1,20}:)?(?:trkpt|rtept)\b/g;

/** Gives the line of one point after another. The parser's own count starts from the top each time. */
function pointLines(text: string): () => number {
  const points = text.matchAll(POINT);
  let [line, newline] = [1, text.indexOf("\n")];
  return () => {
    const index = points.next().value?.index ?? 0;
    for (; newline >= 0 && newline < index; newline = text.indexOf("\n", newline + 1)) line++;
    return line;
  };
}

/** The points of its tracks, or of its routes if it has no track. Waypoints are landmarks, and are not read. */
export const gpx: DriveFormat = {
  recognises: (start) => /^\s*</.test(start) && /<(?:\w{1,20}:)?gpx[\s>]/.test(start),
  async read(bytes, name) {
    const { Parser } = await import("saxen");
    if (bytes.length > 2 ** 28) throw new InputError(`${name}: a GPX file is over its limit of 256 MB`);
    const text = new TextDecoder().decode(bytes);
    const wanted = /<(?:\w{1,20}:)?trkpt\b/.test(text) ? "trkpt" : "rtept";
    const plain = (element: string) => element.slice(element.indexOf(":") + 1).toLowerCase();
    const eachRow = (visit: RowVisitor) => {
      const nextLine = pointLines(text);
      let point: string[] | null = null;
      let [track, line, column] = [0, 1, -1];
      const take = (value: string) => {
        if (point && column >= 0) point[column] ||= value.trim();
      };
      new Parser()
        .on("openTag", (element, attributes) => {
          const tag = plain(element);
          if (tag === "trk" || tag === "rte") track++;
          if (tag === "trkpt" || tag === "rtept") line = nextLine();
          column = tag === "time" || tag === "speed" ? COLUMNS.indexOf(tag) : -1;
          if (tag !== wanted) return;
          const { lat = "", lon = "" } = attributes();
          point = ["", lat.trim(), lon.trim(), "", String(track)];
        })
        .on("text", take)
        .on("cdata", take)
        .on("closeTag", (element) => {
          column = -1;
          if (!point || plain(element) !== wanted) return;
          visit(point, line);
          point = null;
        })
        .on("error", ({ message }) => {
          throw new InputError(
            `${name}, after line ${line}: the GPX is damaged or cut short (${message.slice(0, 60)})`,
          );
        })
        .parse(text);
    };
    let [points, isTimed] = [0, false];
    visitUntil(eachRow, ([time]) => {
      points++;
      isTimed = Boolean(time);
      return isTimed;
    });
    if (points === 0) throw new InputError(`${name}: the GPX holds no track`);
    if (!isTimed) throw new InputError(`${name}: its points have no times, so it is a route and not a drive`);
    return { header: { line: 0, cells: COLUMNS }, eachRow };
  },
};
