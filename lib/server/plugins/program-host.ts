import { spawn } from "node:child_process";
import { Readable } from "node:stream";
import { InputError } from "@/lib/input-error";
import { pluginFailure, shortened } from "@/lib/replication/plugins/failure";
import { DESCRIBE_LINE, feedLines, readDescription, readPose } from "@/lib/replication/plugins/lines";
import type { LoadedPlugin, PluginDeclaration } from "@/lib/replication/plugins/plugin";
import { hashOfCommand, stampOfCommand } from "./command";
import type { InstalledProgram, ProgramCommand } from "./installed";
import { SILENCE, watch } from "./watchdog";

const LONGEST_LINE = 100_000;
const KEPT_ERROR_CHARACTERS = 280;
/** For the last of an ended program's output, if something that it started still holds the pipes. */
const DRAIN_MS = 500;
/** For a program that has given every answer to exit by itself. */
const LEAVING_MS = 250;

/** Told the id of each program as it starts, and 0 as it ends, for whoever must end it if this thread is ended. */
export type OnProcess = (id: number) => void;

interface Conversation<Answer> {
  input: Iterable<string>;
  /** The number of lines that answer it. */
  total: number;
  read(line: string, index: number): Answer;
  blame(what: string, linesRead: number, detail?: string): InputError;
  onShare?: (share: number) => void;
  onProcess?: OnProcess;
}

/** Starts the program afresh, so that no run can leave a trace in the next, and ends it once it has answered. */
function converse<Answer>({ words }: ProgramCommand, conversation: Conversation<Answer>): Promise<Answer[]> {
  const { input, total, read, blame, onShare, onProcess } = conversation;
  const [program = "", ...args] = words;
  const answers: Answer[] = [];
  let [partial, complaints, isOver] = ["", "", false];
  return new Promise((resolve, reject) => {
    const cannotStart = ({ code }: NodeJS.ErrnoException): InputError =>
      blame("could not be started", 0, `${program}: ${code === "ENOENT" ? "there is no such program" : code}`);
    let child: ReturnType<typeof start>;
    const start = () => spawn(program, args, { windowsHide: true });
    try {
      child = start();
    } catch (error) {
      return reject(cannotStart(error as Error));
    }
    onProcess?.(child.pid ?? 0);
    const end = (error?: unknown): void => {
      if (isOver) return;
      isOver = true;
      stopWatching();
      child.kill("SIGKILL");
      onProcess?.(0);
      for (const stream of child.stdio) stream?.destroy();
      if (error) reject(error);
      else resolve(answers);
    };
    const fail = (what: string): void => end(blame(what, answers.length, complaints));
    const done = (): number => answers.length;
    const stopWatching = watch({ done, total, onShare, onSilence: () => fail(SILENCE), onUnwanted: end });
    const take = (text: string): void => {
      const lines = (partial + text).split("\n");
      partial = lines.pop() ?? "";
      try {
        for (const line of lines) {
          if (done() < total) answers.push(read(line, done()));
          else if (line.trim()) throw blame("gave more answers than it was asked for", total - 1, line);
        }
        if (partial.length > LONGEST_LINE) fail("wrote a line without an end");
        if (done() === total) setTimeout(end, LEAVING_MS).unref();
      } catch (error) {
        end(error);
      }
    };
    const ended = (code: number | null, signal: string | null): void => {
      if (code === 0 && partial.trim()) take("\n");
      if (done() === total) end();
      else fail(signal ? `was ended by ${signal}` : `exited with code ${code}`);
    };
    child.on("error", (error) => end(cannotStart(error)));
    child.on("close", ended).on("exit", (code, signal) => isOver || setTimeout(ended, DRAIN_MS, code, signal).unref());
    child.stdout.setEncoding("utf8").on("data", take);
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      process.stderr.write(text);
      complaints = (complaints + text).slice(-KEPT_ERROR_CHARACTERS);
    });
    // A program that stops reading is reported by its exit or its silence.
    Readable.from(input).pipe(child.stdin.on("error", () => {}));
  });
}

export async function describeProgram(kind: string, command: ProgramCommand): Promise<PluginDeclaration> {
  const place = `--program ${kind}`;
  const [declared] = await converse(command, {
    input: [DESCRIBE_LINE],
    total: 1,
    read: (line) => readDescription(line, kind, place),
    blame: (what, _, detail) =>
      new InputError(`${place}: it ${what} when asked to "describe" itself${detail ? `: ${shortened(detail)}` : ""}`),
  });
  return declared as PluginDeclaration;
}

export function hostProgram({ declared, command }: InstalledProgram, onProcess?: OnProcess): LoadedPlugin {
  const { kind } = declared;
  let checkedStamp: string | undefined;
  const checkUnchanged = (): void => {
    const stamp = stampOfCommand(command);
    if (stamp !== checkedStamp && hashOfCommand(command) !== declared.hash)
      throw new InputError(`the program of the plug-in "${kind}" has changed since Ghostlap started. Start it again.`);
    checkedStamp = stamp;
  };
  return {
    declared,
    async play(feed, onShare) {
      checkUnchanged();
      const timeAt = (index: number): number => feed.steps[index]?.time ?? 0;
      return converse(command, {
        input: feedLines(feed),
        total: feed.steps.length,
        read: (line, index) => readPose(line, kind, timeAt(index)),
        blame: (what, index, detail) => pluginFailure(kind, what, timeAt(index), detail),
        onShare,
        onProcess,
      });
    },
  };
}
