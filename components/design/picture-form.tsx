import type { ComponentProps, ReactNode } from "react";
import { z } from "zod";
import { SchemaForm } from "@/components/forms/schema-form";
import { ViewForm } from "@/components/recipe/view-form";
import { chaseSchema } from "@/lib/clip/view";
import { methodOf } from "@/lib/methods";
import { useDesign } from "./design-context";

const { distance } = chaseSchema.shape;

/** Drivers have the chase camera only, and every car is drawn at the length at which it makes contact. */
const drivenViewSchema = z.object({
  camera: chaseSchema
    .extend({ distance: distance.meta({ ...distance.meta(), description: "Behind the participant's car." }) })
    .meta({ title: "Chase camera" }),
});

/** Those settings of a view that have an effect under the design's method. */
export function PictureForm(props: ComponentProps<typeof ViewForm>): ReactNode {
  const isDriven = methodOf(useDesign().draft).drivingIn !== undefined && props.value.camera.kind === "chase";
  return isDriven ? <SchemaForm schema={drivenViewSchema} {...props} /> : <ViewForm {...props} />;
}
