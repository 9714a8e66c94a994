export interface RatingScale {
  min: number;
  max: number;
  /** Evenly spaced from `min` to `max`. */
  labels?: readonly string[];
  /** Neither end is the better one, as in "which car won?". Its middle is then a balance, and says nothing of quality. */
  bipolar?: boolean;
}

export const SEVEN_POINT_SCALE: RatingScale = {
  min: 1,
  max: 7,
  labels: ["Extremely Poor", "Very Poor", "Poor", "Okay", "Good", "Very Good", "Excellent"],
};

export function scaleMiddle(scale: RatingScale): number {
  return (scale.min + scale.max) / 2;
}

export function nearestLabel(scale: RatingScale | null, rating: number): string | null {
  if (!scale?.labels) return null;
  const share = (rating - scale.min) / (scale.max - scale.min);
  return scale.labels[Math.round(share * (scale.labels.length - 1))] ?? null;
}
