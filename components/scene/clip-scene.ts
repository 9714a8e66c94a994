import { Group, MathUtils, type PerspectiveCamera } from "three";
import { itemAt } from "@/lib/arrays";
import type { CameraPose, Clip, Pose } from "@/lib/clip/clip";
import { blankCameraPose, blankPose, cameraAt, poseAt } from "@/lib/clip/pose-at";
import { createFleet } from "./car/fleet";
import { carColour } from "./car-colours";
import { aimCamera } from "./drawing/camera";
import { cullersFor, type Sight } from "./drawing/culler";
import { MODEL_CAR_LENGTH } from "./drawing/look";
import type { Materials } from "./drawing/materials";
import { meshesUnder } from "./drawing/meshes";
import { createBackdrop, seesBeyondGround } from "./world/backdrop";
import { Ground } from "./world/ground";
import { sightDistance } from "./world/sight";
import { createWorld } from "./world/world";

/** What one frame shows: a pose for each of the clip's cars, and the camera. */
export interface Moment {
  cars: Pose[];
  camera: CameraPose;
}

export interface SceneOptions {
  /** Paint for each car, in place of the usual colours. */
  colours?: string[];
  /** The camera may go anywhere, so no scenery is left out for the clip's own. */
  freeCamera?: boolean;
}

export interface ClipScene {
  group: Group;
  /** The clip's own poses. The object is reused. */
  momentAt(seconds: number): Moment;
  show(moment: Moment, seconds: number, camera: PerspectiveCamera): void;
  /** Call it after `show`, and before each frame is drawn. */
  layGround(camera: PerspectiveCamera, sight: Sight): void;
  /** Likewise, but until the first call everything is drawn. */
  cull(sight: Sight): void;
}

export function createClipScene(
  clip: Clip,
  materials: Materials,
  { colours, freeCamera }: SceneOptions = {},
): ClipScene {
  const scale = MathUtils.clamp(itemAt(clip.cars, 0).length / MODEL_CAR_LENGTH, 0.2, 5);
  const backdrop = createBackdrop(materials);
  const ground = new Ground(materials);
  const looks = clip.cars.map(({ length }, index) => ({ length, colour: colours?.[index] ?? carColour(index) }));
  const fleet = createFleet(looks, materials, "car");
  const world = createWorld(clip.world, freeCamera ? null : clip.camera, scale, materials);
  const clearDistance = sightDistance(clip.camera);
  const cameraMoves = freeCamera || clip.camera.poses.length > 1;
  const baked: Moment = { cars: clip.cars.map(blankPose), camera: blankCameraPose() };

  const group = new Group().add(ground.mesh, backdrop, world.group, fleet.group);
  group.updateMatrixWorld();
  const cullers = cullersFor([world.group, fleet.group].flatMap(meshesUnder));

  return {
    group,
    layGround: (camera, sight) => ground.lay(camera, sight, world.roadOutline()),
    cull(sight) {
      for (const culler of cullers) culler.cull(sight);
    },
    momentAt(seconds) {
      for (let index = 0; index < clip.cars.length; index++) {
        poseAt(itemAt(clip.cars, index), clip.stepSeconds, seconds, itemAt(baked.cars, index));
      }
      cameraAt(clip.camera, clip.stepSeconds, seconds, baked.camera);
      return baked;
    },
    show(moment, seconds, camera) {
      materials.setScale(scale, clearDistance);
      aimCamera(camera, moment.camera, clip.camera.verticalFieldOfView);
      // A camera that moves may look up later, and the sky's shader must be warm by then.
      backdrop.visible = cameraMoves || seesBeyondGround(camera);
      fleet.place(moment.cars, seconds);
    },
  };
}
