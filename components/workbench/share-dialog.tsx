import type { ReactNode } from "react";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog } from "@/components/ui/dialog";
import { fragmentOf } from "./address";
import { CommandFile } from "./command-file";
import { useWorkbench } from "./context";

export function ShareDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { bench } = useWorkbench();
  const recipes = bench.replicas.flatMap(({ shown, recipe }) => (shown ? [recipe] : []));
  return (
    <Dialog title="Share" onClose={onClose}>
      <p className="text-muted text-sm">This link holds every setting. Anyone with an account here can open it.</p>
      <CopyField label="Link" value={new URL(fragmentOf(bench), location.href).href} />
      <CommandFile command="simulate" name="recipes.json" value={recipes} />
    </Dialog>
  );
}
