import { InputError } from "@/lib/input-error";
import type { RowVisitor } from "@/lib/tables/grid-source";
import { type DriveFormat, eachLine, visitUntil } from "./format";

const SECTION = /^\[([^\]]{1,40})\]$/;
const USUAL_COLUMNS = ["sats", "time", "lat", "long", "velocity", "heading", "height"];
/** Racelogic pads minutes to five digits. Some other loggers write plain degrees, with east positive. */
const IN_MINUTES = /^[-+]?(?:\d{4}|[2-9]\d\d)/;

/** Racelogic's VBO: sections in square brackets, a clock packed as hhmmss, and minutes of arc with west positive. */
export const vbo: DriveFormat = {
  recognises: (start) => /^\[(?:column names|header)\][ \t]*$/im.test(start) && /^\[data\][ \t]*$/im.test(start),
  read(bytes, name) {
    const eachSectionLine = (visit: RowVisitor) => {
      let section = "";
      eachLine(bytes, name, (text, line) => {
        const opened = SECTION.exec(text)?.[1];
        if (opened) section = opened.toLowerCase();
        else visit([section, text], line);
      });
    };
    const [channels, declared]: [string[], string[]] = [[], []];
    let firstRow: string[] = [];
    visitUntil(eachSectionLine, ([section, text = ""]) => {
      if (section === "header") channels.push(text.toLowerCase());
      if (section === "column names" && declared.length === 0) declared.push(...text.split(/\s+/, 5000));
      if (section === "data") firstRow = text.split(/\s+/);
      return section === "data";
    });
    const names = declared.length > 0 ? declared : USUAL_COLUMNS;
    const columnOf = (pattern: RegExp) => names.findIndex((header) => pattern.test(header));
    const [time, speed] = [columnOf(/^time$/i), columnOf(/^velocity$/i)];
    const [north, west] = [columnOf(/^lat(?:itude)?$/i), columnOf(/^(?:lng|lon|long|longitude)$/i)];
    if (north < 0 || west < 0) throw new InputError(`${name}: the VBO's [column names] have no "lat" and "long"`);
    const inMinutes = [north, west].some(
      (column) => IN_MINUTES.test(firstRow[column] ?? "") || /^[-+]?0+\.0+$/.test(firstRow[column] ?? ""),
    );
    const speedUnit = channels
      .map((channel) => /^velocity (kmh|km\/h|mph|knots|kts|m\/s)$/.exec(channel)?.[1])
      .find(Boolean);
    const units = { [time]: "hhmmss", [speed]: speedUnit, [north]: "deg", [west]: "deg" };
    const toDegrees = (cells: string[], column: number, sign: number) => {
      const minutes = Number(cells[column]?.replace(",", "."));
      if (Number.isFinite(minutes)) cells[column] = ((sign * minutes) / 60).toFixed(10);
    };
    const width = Math.max(names.length, firstRow.length);
    const cells = Array.from(
      { length: width },
      (_, column) => `${names[column] ?? ""}${units[column] ? ` (${units[column]})` : ""}`,
    );
    return {
      header: { line: 0, cells },
      eachRow: (visit) =>
        eachSectionLine(([section, text = ""], line) => {
          if (section !== "data") return;
          const row = text.split(/\s+/);
          // A logger that loses power cuts its last row, perhaps within a number.
          if (row.length < firstRow.length) row.pop();
          if (inMinutes) toDegrees(row, north, 1);
          if (inMinutes) toDegrees(row, west, -1);
          visit(row, line);
        }),
    };
  },
};
