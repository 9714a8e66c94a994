"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { loadPage } from "@/components/admin/load-page";
import { ActionButton, DialogButton } from "@/components/ui/action-button";
import type { ButtonLook } from "@/components/ui/button";
import { api } from "@/lib/browser/api";
import { randomKey } from "@/lib/browser/random-key";
import { EXAMPLE_SLUG_START, EXAMPLE_TITLES, type ExampleKind, exampleProtocol, isExample } from "@/lib/design/example";

/** Every simulated drive is played through, so a few drivers take as long as many raters. */
const FILLS = { watching: {}, driving: { participants: 8 } };

export function MakeExample({ kind, label, ...look }: { kind: ExampleKind; label: string } & ButtonLook): ReactNode {
  const router = useRouter();
  const make = async (): Promise<void> => {
    // Link names are unique, and each researcher can have an example of their own.
    const slug = EXAMPLE_SLUG_START + randomKey().slice(0, 8);
    const { id } = await api("POST /studies", {
      body: { title: EXAMPLE_TITLES[kind], slug, protocol: exampleProtocol(kind) },
    });
    try {
      await api("POST /studies/{id}/simulated-sessions", { params: { id }, body: FILLS[kind] });
    } finally {
      // If that failed, the example's own page offers it again, where a second click here would make a second study.
      router.push(`/admin/studies/${id}`);
    }
  };
  return (
    <ActionButton {...look} action={make}>
      {label}
    </ActionButton>
  );
}

/** Nobody's ratings are lost with it, so it does not ask for the link name to be typed. */
export function DeleteExample({ id }: { id: string }): ReactNode {
  const remove = async (): Promise<void> => {
    const study = await api("GET /studies/{id}", { params: { id } });
    if (!isExample(study))
      throw new Error("This study has been renamed or opened meanwhile. Delete it under Settings.");
    await api("DELETE /studies/{id}", { params: { id }, body: { confirm: study.slug } });
    await loadPage("/admin");
  };
  return (
    <DialogButton
      label="Delete the example"
      title="Delete the example?"
      submitLabel="Delete for good"
      variant="danger"
      onSubmit={remove}
    >
      <p>Its simulated sessions go with it, and so do any edits of its design. You can make a new one at any time.</p>
    </DialogButton>
  );
}
