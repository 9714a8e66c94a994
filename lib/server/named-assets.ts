import { InputError } from "@/lib/input-error";

/** A drive, a recorded network, or a scheme that has a model. */
export type NamingPart = { asset: string } & Record<string, unknown>;

/** Each upload that a recipe or a protocol names, with the first part to do so. The server never opens a path. */
export function assetsNamedIn(value: unknown, found = new Map<string, NamingPart>()): Map<string, NamingPart> {
  if (typeof value !== "object" || value === null) return found;
  for (const [key, inner] of Object.entries(value)) {
    if (key === "file" && typeof inner === "string") {
      throw new InputError(`A recipe here cannot name a file ("${inner}"). Upload it, and give its hash as "asset".`);
    }
    if (key === "asset" && typeof inner === "string") found.set(inner, found.get(inner) ?? (value as NamingPart));
    else assetsNamedIn(inner, found);
  }
  return found;
}
