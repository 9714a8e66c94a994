"use client";

import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { Card } from "@/components/ui/card";
import { LocalTime } from "@/components/ui/local-time";
import { Table } from "@/components/ui/table";
import type { UnusedLink } from "@/lib/api/accounts";
import { api } from "@/lib/browser/api";

function purposeOf({ email, role }: UnusedLink): string {
  if (email) return `Resets the password of ${email}`;
  return role === "owner" ? "Creates an owner's account" : "Creates a researcher's account";
}

export function UnusedLinks({ links }: { links: UnusedLink[] }): ReactNode {
  const revoke = ({ id }: UnusedLink): ReactNode => (
    <ActionButton
      size="small"
      variant="danger"
      action={() => api("DELETE /people/links/{link}", { params: { link: id } })}
    >
      Revoke
    </ActionButton>
  );
  return (
    <Card
      title="Unused links"
      description="Invitations and password resets that still work, for anyone who has the link."
    >
      {links.length === 0 ? (
        <p className="text-muted text-sm">There are none.</p>
      ) : (
        <Table
          stacks
          caption="Unused links"
          rows={links}
          rowKey={({ id }) => id}
          columns={[
            { header: "What it does", wraps: true, stacked: "line", cell: purposeOf },
            { header: "Made by", wraps: true, cell: ({ madeBy }) => madeBy ?? "Not recorded" },
            { header: "Works until", cell: ({ expiresAt }) => <LocalTime at={expiresAt} /> },
            { header: "Actions", stacked: "bare", cell: revoke },
          ]}
        />
      )}
      {links.some(({ madeBy }) => madeBy === null) && (
        <p className="text-muted text-xs">
          A link whose maker is not recorded stops working when any owner is removed or made a researcher.
        </p>
      )}
    </Card>
  );
}
