import { requireResearcher } from "@/lib/server/accounts/page-access";
import { attachmentResponse } from "@/lib/server/manual";

export async function GET(_: Request, { params }: { params: Promise<{ path: string[] }> }): Promise<Response> {
  await requireResearcher();
  return attachmentResponse((await params).path.join("/"));
}
