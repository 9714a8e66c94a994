import type { ReactNode } from "react";
import { ApiTokens, ChangePassword } from "@/components/admin/own-account";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { PASSWORD_LENGTH } from "@/lib/api/accounts";
import { apiUrl } from "@/lib/browser/api";
import { requireResearcher } from "@/lib/server/accounts/page-access";
import { listTokens } from "@/lib/server/accounts/tokens";

export default async function AccountPage(): Promise<ReactNode> {
  const researcher = await requireResearcher();
  const aboutTokens = (
    <>
      A script that sends one as <code>Authorization: Bearer</code> has your rights. The{" "}
      <a href={apiUrl("GET /openapi.json")} className="link">
        OpenAPI document
      </a>{" "}
      lists every route.
    </>
  );
  return (
    <>
      <PageHeader
        title="Account"
        description={`Signed in as ${researcher.label}, ${researcher.isOwner ? "an owner" : "a researcher"}.`}
      />
      <Card title="API tokens" description={aboutTokens}>
        <ApiTokens tokens={await listTokens(researcher)} />
      </Card>
      <Card title="Password">
        <ChangePassword leastLength={PASSWORD_LENGTH.min} />
      </Card>
    </>
  );
}
