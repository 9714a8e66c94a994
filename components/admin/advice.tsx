import Link from "next/link";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import type { Advice } from "@/lib/design/readiness";

function AdviceText({ text, link }: Advice): ReactNode {
  return (
    <>
      {text}{" "}
      {link && (
        <Link
          href={link.href}
          prefetch={false}
          target={link.href.startsWith("/") ? undefined : "_blank"}
          className="link whitespace-nowrap"
        >
          {link.label}
        </Link>
      )}
    </>
  );
}

export function NextStep({ step }: { step: Advice }): ReactNode {
  return (
    <Notice>
      <strong className="font-semibold">Next step:</strong> <AdviceText {...step} />
    </Notice>
  );
}

export function FaultList({ faults }: { faults: readonly Advice[] }): ReactNode {
  return (
    <Notice tone="warning">
      <ul aria-label="Still wrong" className="list-disc space-y-1 ps-5">
        {faults.map((fault) => (
          <li key={fault.text}>
            <AdviceText {...fault} />
          </li>
        ))}
      </ul>
    </Notice>
  );
}

export function BeforeLiveCard({ faults }: { faults: readonly Advice[] }): ReactNode {
  const hasFaults = faults.length > 0;
  return (
    <Card title="Before you go live" description={hasFaults && "Nothing here stops you from opening the study."}>
      {hasFaults ? (
        <FaultList faults={faults} />
      ) : (
        <Notice tone="good">
          The consent page has a contact, a pilot session was finished, and the link is not limited to this computer.
        </Notice>
      )}
    </Card>
  );
}
