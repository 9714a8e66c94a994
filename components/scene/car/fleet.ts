import { type BufferGeometry, Euler, Group, InstancedMesh, Matrix4, PlaneGeometry, Vector3 } from "three";
import { itemAt } from "@/lib/arrays";
import type { Pose } from "@/lib/clip/clip";
import { FINISH } from "../drawing/car-shaders";
import { DRAW_ORDER, MODEL_CAR_LENGTH, rgb, TOWARDS_SUN } from "../drawing/look";
import type { Materials } from "../drawing/materials";
import { PartsMesh } from "../drawing/parts-mesh";
import { createBodyGeometry, createWheelGeometry, SPOKES, WHEEL } from "./car-model";

export interface CarLook {
  length: number;
  /** Any CSS colour in hex or rgb(). */
  colour: string;
}

export interface Fleet {
  group: Group;
  place(poses: Pose[], seconds: number): void;
}

const WHEELS = 4;
/** A third of the way to the next spoke in a frame at 30 Hz. Any faster and wheels seem to stand or turn backwards. */
const FASTEST_SPIN = ((2 * Math.PI) / SPOKES / 3) * 30;
const SHADOW = { halfLength: 2.75, halfWidth: 1.45, castFrom: 0.3 };

function painted(body: BufferGeometry, colour: string): BufferGeometry {
  const copy = body.clone();
  const [tints, paint] = [copy.getAttribute("tint"), rgb(colour)];
  for (let vertex = 0; vertex < tints.count; vertex++) {
    if (tints.getW(vertex) === FINISH.paint) tints.setXYZ(vertex, ...paint);
  }
  return copy;
}

/** A clip's cars in three draw calls. Ghosts are translucent and cast no shadow. */
export function createFleet(looks: CarLook[], materials: Materials, kind: "car" | "ghost"): Fleet {
  const [bodyShape, wheelShape] = [createBodyGeometry(), createWheelGeometry()];
  const bodies = new PartsMesh(
    looks.map(({ colour }) => painted(bodyShape, colour)),
    materials[kind],
  );
  const wheels = new PartsMesh(
    Array.from({ length: looks.length * WHEELS }, () => wheelShape.clone()),
    materials[kind],
  );
  const shadows = new InstancedMesh(new PlaneGeometry(2, 2), materials.carShadow, looks.length);
  shadows.renderOrder = DRAW_ORDER.shadows;
  shadows.visible = kind === "car";
  if (kind === "ghost") [bodies.renderOrder, wheels.renderOrder] = [DRAW_ORDER.ghosts, DRAW_ORDER.ghosts + 1];
  shadows.frustumCulled = false;

  const cars = looks.map(({ length }) => ({ scale: length / MODEL_CAR_LENGTH, x: 0, y: 0, spin: 0 }));
  const [body, part, angles, size] = [new Matrix4(), new Matrix4(), new Euler(0, 0, 0, "ZYX"), new Vector3()];
  let lastSeconds = 0;

  function placeCar(index: number, pose: Pose, elapsed: number): void {
    const car = itemAt(cars, index);
    const { scale } = car;
    const rolled = (pose.x - car.x) * Math.cos(pose.heading) + (pose.y - car.y) * Math.sin(pose.heading);
    const mostSpin = FASTEST_SPIN * elapsed;
    car.spin += Math.max(-mostSpin, Math.min(mostSpin, rolled / (WHEEL.radius * scale)));
    car.x = pose.x;
    car.y = pose.y;

    body.makeRotationFromEuler(angles.set(pose.roll, -pose.pitch, pose.heading));
    bodies.place(index, body.scale(size.setScalar(scale)).setPosition(pose.x, pose.y, pose.z));
    for (let wheel = 0; wheel < WHEELS; wheel++) {
      const front = wheel < 2;
      part.makeRotationFromEuler(angles.set(0, car.spin, front ? pose.steering : 0));
      part.setPosition(front ? WHEEL.axle : -WHEEL.axle, wheel % 2 ? WHEEL.halfTrack : -WHEEL.halfTrack, WHEEL.radius);
      wheels.place(index * WHEELS + wheel, part.premultiply(body));
    }
    const cast = (SHADOW.castFrom * scale + pose.z) / TOWARDS_SUN.z;
    part.makeRotationZ(pose.heading).scale(size.set(SHADOW.halfLength * scale, SHADOW.halfWidth * scale, 1));
    shadows.setMatrixAt(index, part.setPosition(pose.x - TOWARDS_SUN.x * cast, pose.y - TOWARDS_SUN.y * cast, 0));
  }

  return {
    group: new Group().add(bodies, wheels, shadows),
    place(poses, seconds) {
      for (let index = 0; index < cars.length; index++)
        placeCar(index, itemAt(poses, index), Math.abs(seconds - lastSeconds));
      lastSeconds = seconds;
      shadows.instanceMatrix.needsUpdate = true;
    },
  };
}
