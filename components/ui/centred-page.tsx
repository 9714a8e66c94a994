import type { ReactNode } from "react";
import { Card } from "./card";
import { DocumentTitle } from "./document-title";
import { Logo } from "./logo";

export function CentredPage({
  title,
  description,
  children,
}: {
  title: string;
  description?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <main className="mx-auto max-w-sm space-y-5 px-4 py-8 sm:py-20">
      <DocumentTitle title={title} />
      <Logo />
      <Card>
        <h1 className="font-semibold text-xl">{title}</h1>
        {description && <p className="text-muted text-sm">{description}</p>}
        {children}
      </Card>
    </main>
  );
}
