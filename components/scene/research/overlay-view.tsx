import { useFrame } from "@react-three/fiber";
import { type ReactNode, use, useEffect, useMemo } from "react";
import { disposeMeshes } from "../drawing/meshes";
import { MaterialsContext } from "../stage";
import type { BuildOverlay } from "./overlay";

/** A child of ClipCanvas. It is built again whenever `build` changes, so keep that stable between renders. */
export function OverlayView({ build }: { build: BuildOverlay }): ReactNode {
  const materials = use(MaterialsContext);
  if (!materials) throw new Error("This component belongs inside a ClipCanvas.");
  const overlay = useMemo(() => build(materials), [build, materials]);
  useEffect(
    () => () => {
      disposeMeshes(overlay.group);
      overlay.dispose?.();
    },
    [overlay],
  );
  useFrame(({ clock }) => overlay.show(clock.elapsedTime));
  return <primitive object={overlay.group} />;
}
