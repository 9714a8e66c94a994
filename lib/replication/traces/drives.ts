import { defineDrive } from "../drives/drive";
import { logDrive } from "./log-drive";
import { openLog } from "./logs/read-log";
import { worldAlong } from "./motion/lay-road";
import { statesAlong } from "./motion/motion";
import { checkClipFits } from "./motion/stretch";
import { openTable } from "./reading/table";
import { recordingCourse } from "./recording-file";
import { logParameters, stretchParameters, traceParameters } from "./settings";
import { correctedIfNeedBe, loadSource, needingSource, sourceParameters, withCorrections } from "./source";
import { traceCourse } from "./trace-course";

export const trace = needingSource(
  defineDrive({
    kind: "trace",
    description: "A recorded drive from a table of positions, resampled and smoothed.",
    source: "Ghostlap",
    parameters: { ...sourceParameters("trace"), ...traceParameters },
    async load(settings, loader) {
      const { bytes, name } = await loadSource(settings, loader);
      const course = await correctedIfNeedBe(withCorrections(settings), async (reading) =>
        traceCourse(await openTable(bytes, name, reading), settings.smoothingSeconds),
      );
      return { name, course };
    },
    create(settings, { seconds }, { course, name }) {
      const span = checkClipFits(settings, seconds, course.seconds, name);
      return { world: worldAlong(course, span, settings), stateAt: statesAlong(course, span.from) };
    },
  }),
);

export const log = needingSource(
  defineDrive({
    kind: "log",
    description: "The true car in a game's log. The sender `logged` shows the replica that the game logged beside it.",
    source: "Ghostlap",
    parameters: { ...sourceParameters("log"), ...logParameters },
    async load(settings, loader) {
      const file = await loadSource(settings, loader);
      return {
        name: file.name,
        log: await correctedIfNeedBe(withCorrections(settings), (reading) => openLog(file, reading)),
      };
    },
    create: (settings, { seconds }, { log, name }) => logDrive(log, settings, seconds, name),
  }),
);

export const recording = needingSource(
  defineDrive({
    kind: "recording",
    description: "A drive by keyboard from the library, with its controls, exactly as it was driven.",
    source: "Ghostlap",
    parameters: { ...sourceParameters("recording"), ...stretchParameters },
    async load(settings, loader) {
      const { bytes, name } = await loadSource(settings, loader);
      return { name, course: recordingCourse(bytes, name) };
    },
    create(settings, { seconds }, { course, name }) {
      const { from } = checkClipFits(settings, seconds, course.seconds, name);
      return { world: course.world, stateAt: statesAlong(course, from) };
    },
  }),
);
