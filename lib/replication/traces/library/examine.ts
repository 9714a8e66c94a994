import type { Loader } from "../../declaration";
import type { DriveRecipe } from "../../recipe";
import { loadSource, withCorrections } from "../source";
import { DESCRIBE_DRIVE, type DriveSummary } from "./describe";

/** What a recipe's drive holds, if it comes from a file. */
export async function examineDrive({ drive }: DriveRecipe, loader: Loader): Promise<DriveSummary | null> {
  if (drive.kind !== "trace" && drive.kind !== "log" && drive.kind !== "recording") return null;
  const { kind, asset, file, ...settings } = drive.kind === "recording" ? drive : withCorrections(drive);
  const { bytes, name } = await loadSource({ asset, file }, loader);
  return (await DESCRIBE_DRIVE[kind](bytes, name, settings)).summary;
}
