import { z } from "zod";

const metres = (title: string, description: string, least: number, most: number, usual: number) =>
  z.number().min(least).max(most).default(usual).meta({ title, unit: "m", description });

const fieldOfView = (usual: number) =>
  z
    .number()
    .min(0.1)
    .max(1.6)
    .default(usual)
    .meta({ title: "Field of view", unit: "rad", description: "From the top of the picture to the bottom." });

const fixedSchema = z
  .strictObject({
    kind: z.literal("fixed"),
    elevation: z
      .number()
      .min(0.3)
      .max(1.5)
      .default(0.85)
      .meta({ title: "Elevation", unit: "rad", description: "How steeply the camera looks down." }),
    margin: metres("Margin", "Ground kept in view beyond the road's edge.", 0, 200, 10),
    fieldOfView: fieldOfView(0.5),
  })
  .meta({ title: "Fixed", description: "Stands still, high up, with the whole drive in view." });

const tracksideSchema = z
  .strictObject({
    kind: z.literal("trackside"),
    spacing: metres("Spacing", "The distance driven between cuts.", 20, 5000, 140),
    setback: metres("Setback", "From the road's edge to the camera.", 5, 300, 26),
    height: metres("Height", "Above the ground.", 2, 100, 9),
    fieldOfView: fieldOfView(0.55),
  })
  .meta({ title: "Trackside", description: "Cameras beside the road pan with the true car, and cut as it passes." });

export const chaseSchema = z
  .strictObject({
    kind: z.literal("chase"),
    distance: metres("Distance", "Behind the true car.", 3, 200, 20),
    height: metres("Height", "Above the ground.", 1, 100, 6),
    fieldOfView: fieldOfView(0.8),
  })
  .meta({ title: "Chase", description: "Flies behind the true car." });

const driverSchema = z
  .strictObject({
    kind: z.literal("driver"),
    gap: metres("Gap", "Behind the true car, along its path.", 3, 200, 20),
    height: metres("Eye height", "Above the ground.", 0.8, 10, 1.6),
    fieldOfView: fieldOfView(0.8),
  })
  .meta({ title: "Driver", description: "What a player sees from a car that follows the true car's path." });

export const viewSchema = z
  .strictObject({
    camera: z
      .discriminatedUnion("kind", [fixedSchema, tracksideSchema, chaseSchema, driverSchema])
      .default(() => fixedSchema.parse({ kind: "fixed" }))
      .meta({ title: "Camera", description: "No camera depends on the replica." }),
    carLength: metres("Car length", "The size at which cars are drawn. It does not change their motion.", 0.2, 50, 4.5),
  })
  .meta({ title: "View", description: "How a clip is filmed." });

export type View = z.output<typeof viewSchema>;
export type Camera<Kind extends View["camera"]["kind"]> = Extract<View["camera"], { kind: Kind }>;

/** The threshold study's view. Its car is large so that it is 30 px long or more with the whole ellipse in view. */
export const PAPER_VIEW: View = viewSchema.parse({ carLength: 11.2 });

export const CAMERA_KINDS = [fixedSchema, tracksideSchema, chaseSchema, driverSchema].map(
  ({ shape }) => shape.kind.value,
);
