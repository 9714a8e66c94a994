import { usualConsent } from "@/lib/protocol/pages";
import { type Scale, SEVEN_LABELS } from "@/lib/protocol/scales";

export const DRIVING_CONSENT = usualConsent(
  "You are invited to drive a car in a simple racing game, and to say how it feels. The results help game makers to decide how often a networked game must send updates.",
  "your ratings, your answers to any questions, how you steered and used the pedals, and how well the game ran on your screen",
);

export const SMOOTHNESS_AHEAD: Scale = {
  kind: "labels",
  id: "smoothness",
  name: "Player Smoothness",
  question: "How smoothly did the blue car move, without jumps or jerks?",
  labels: SEVEN_LABELS,
};

export const OWN_CONTROL: Scale = {
  kind: "labels",
  id: "control",
  name: "Control",
  question: "How well did your car respond to your controls?",
  labels: SEVEN_LABELS,
};
