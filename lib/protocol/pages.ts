/** The usual consent page, below a paragraph that says what the study is about. */
export function usualConsent(
  invitation: string,
  stored = "your ratings, your answers to any questions, and how well the clips played on your screen",
): string {
  return `${invitation}

- **What is stored:** ${stored}. Your name and network address are not stored.
- **How it is used:** ratings may be published under a random code that does not identify you.
- **It is voluntary:** you can stop at any time without giving a reason, and withdraw what you have given.
- **Comfort:** some clips show sudden movement. Please stop if you feel unwell.`;
}

export const USUAL_CONSENT = usualConsent(
  "You are invited to watch short clips of a racing car and to say how its movement looks to you. The results help game makers to decide how often a networked game must send updates.",
);

export const USUAL_DEBRIEF = `Thank you for taking part. Networked games send a car's position only now and then, and guess it in between. Your ratings show how wrong that guess may get before people mind.`;
