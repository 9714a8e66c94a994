import Link from "next/link";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { MANUAL_PATH } from "@/lib/manual/addresses";
import { TOPICS } from "@/lib/manual/help";
import { MakeExample } from "./example-buttons";

const PURPOSES = [
  {
    title: "Run a study",
    href: "/admin/studies/new",
    text: "Ask people how a remote car looks, and learn how few packets it needs. Start from a ready-made design.",
  },
  {
    title: "Compare schemes",
    href: "/admin/workbench",
    text: "Watch dead reckoning and smoothing schemes side by side, with their errors and packet rates. It needs no participants.",
  },
  {
    title: "Check my game",
    href: MANUAL_PATH + TOPICS.check,
    text: "Log a race in your own game, and let one command fail the build when its cars snap or freeze more than before.",
  },
];

/** The three things that people come for, and the example. `exampleId` is null until one has been made. */
export function Welcome({ exampleId }: { exampleId: string | null }): ReactNode {
  return (
    <>
      <ul aria-label="Ways to start" className="grid gap-5 md:grid-cols-3">
        {PURPOSES.map(({ title, href, text }) => (
          <li key={title} className="relative rounded-lg border border-line bg-white p-4 hover:border-accent sm:p-5">
            <Link href={href} prefetch={false} className="font-semibold text-accent text-lg">
              <span className="absolute inset-0" />
              {title} <span aria-hidden="true">→</span>
            </Link>
            <p className="mt-1 text-muted text-sm">{text}</p>
          </li>
        ))}
      </ul>
      <Card
        title="See what a finished study looks like"
        description="Simulated raters take an example study, so that you can read its results before you build anything. You can delete it afterwards."
        actions={
          exampleId === null ? (
            <MakeExample kind="watching" label="Show me an example" />
          ) : (
            <Link href={`/admin/studies/${exampleId}`} prefetch={false} className={buttonClass()}>
              Go to the example
            </Link>
          )
        }
      />
    </>
  );
}
