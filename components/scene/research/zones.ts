import { CircleGeometry, Group, MeshBasicMaterial, RingGeometry } from "three";
import type { Clip } from "@/lib/clip/clip";
import type { Zone } from "@/lib/replication/run";
import { DRAW_ORDER } from "../drawing/look";
import { orderedMesh } from "../drawing/meshes";
import { markSize } from "./marks";
import type { Overlay } from "./overlay";
import { ZONE_LOOKS } from "./zone-looks";

const SEGMENTS = 64;
/** As a share of the size that `markSize` gives. */
const EDGE_WIDTH = 0.05;

/** A circle on the ground that moves as the clip plays. */
export function createZone({ kind, radius, centres }: Zone, colour: string, clip: Clip): Overlay {
  const paint = (opacity: number) =>
    new MeshBasicMaterial({ color: colour, opacity, transparent: true, depthWrite: false, toneMapped: false });
  const [edge, fill] = [paint(ZONE_LOOKS[kind].edge), paint(ZONE_LOOKS[kind].fill)];
  const inner = Math.max(radius / 2, radius - EDGE_WIDTH * markSize(clip));
  const group = new Group().add(orderedMesh(new RingGeometry(inner, radius, SEGMENTS), edge, DRAW_ORDER.marks));
  if (fill.opacity > 0) group.add(orderedMesh(new CircleGeometry(inner, SEGMENTS), fill, DRAW_ORDER.marks));
  return {
    group,
    show(seconds) {
      const centre = centres[Math.round(seconds / clip.stepSeconds)];
      group.visible = Boolean(centre);
      if (centre) group.position.set(centre.x, centre.y, 0);
    },
    dispose() {
      edge.dispose();
      fill.dispose();
    },
  };
}
