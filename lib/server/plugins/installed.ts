import type { PluginRecord } from "@/lib/replication/plugins/plugin";

export interface InstalledModule {
  declared: PluginRecord;
  /** As it was at start. This is what runs, so that editing the file cannot change what the hash stands for. */
  source: string;
  path: string;
}

export interface InstalledProgram {
  declared: PluginRecord;
  command: ProgramCommand;
}

export interface ProgramCommand {
  /** The program and its arguments. */
  words: string[];
  /** The indexes of the words that named a file at start. */
  files: number[];
}

/** A plug-in that the operator named at start. It is plain data, so that a compute thread can be given it. */
export type InstalledPlugin = InstalledModule | InstalledProgram;
