import type { ReactNode } from "react";

interface CardProps {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Card({ title, description, actions, children }: CardProps): ReactNode {
  return (
    <section className="min-w-0 space-y-4 rounded-lg border border-line bg-white p-4 sm:p-5">
      {title && (
        <header className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
          <div className={`min-w-48 flex-1 ${description ? "max-sm:basis-full" : ""}`}>
            <h2 className="font-semibold">{title}</h2>
            {description && <p className="mt-1 max-w-3xl text-muted text-sm">{description}</p>}
          </div>
          {actions && <div className="flex min-w-0 flex-wrap items-center gap-2">{actions}</div>}
        </header>
      )}
      {children}
    </section>
  );
}
