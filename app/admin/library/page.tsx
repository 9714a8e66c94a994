import Link from "next/link";
import type { ReactNode } from "react";
import { z } from "zod";
import { formatLength, formatSeconds } from "@/components/library/drive-facts";
import { MapThumbnail } from "@/components/library/drive-map";
import { EntryActions } from "@/components/library/entry-actions";
import { ImportButton } from "@/components/library/import-button";
import { UploadButton } from "@/components/library/upload-button";
import { UploadVideosButton } from "@/components/library/video-buttons";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { LocalTime } from "@/components/ui/local-time";
import { Badge } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { NO_OLDER, Pager } from "@/components/ui/pager";
import { Table, type TableColumn } from "@/components/ui/table";
import { pageSchema } from "@/lib/api/paging";
import { describeFormat } from "@/lib/clip/video";
import type { Upload } from "@/lib/replication/traces/library/uploads";
import { requireResearcher } from "@/lib/server/accounts/page-access";
import { pageQuery, type SearchParams } from "@/lib/server/http/page-query";
import { listUploads } from "@/lib/server/uploads";

function EntryName({ upload: { name, owner, createdAt, summary, video } }: { upload: Upload }): ReactNode {
  return (
    <div className="flex items-center gap-4">
      {summary ? <MapThumbnail outline={summary.outline} /> : <div className="w-28 shrink-0 max-md:hidden" />}
      <div>
        <div className="font-medium">{name}</div>
        {video && (
          <div className="text-muted text-xs">
            {describeFormat(video)}, {Number((video.bytes / 2 ** 20).toPrecision(2))} MB
          </div>
        )}
        <div className="text-muted text-xs">
          <LocalTime at={new Date(createdAt)} />
          {owner && `, by ${owner}`}
        </div>
      </div>
    </div>
  );
}

function durationOf({ summary, video }: Upload): ReactNode {
  const seconds = (video ?? summary)?.seconds;
  if (seconds === undefined) return null;
  return (
    <span className="whitespace-nowrap">
      {formatSeconds(seconds)}
      {summary && seconds < summary.wholeSeconds && (
        <span className="text-muted text-xs md:block"> of {formatSeconds(summary.wholeSeconds)}</span>
      )}
    </span>
  );
}

const COLUMNS: TableColumn<Upload>[] = [
  { header: "Entry", wraps: true, stacked: "line", cell: (upload) => <EntryName upload={upload} /> },
  { header: "Kind", stacked: "bare", cell: ({ kind }) => <Badge>{kind}</Badge> },
  { header: "Duration", numeric: true, cell: durationOf },
  {
    header: "Length",
    numeric: true,
    cell: ({ summary }) => summary && <span className="whitespace-nowrap">{formatLength(summary.length)}</span>,
  },
  { header: "Actions", numeric: true, stacked: "line", cell: (upload) => <EntryActions upload={upload} /> },
];

const SOURCES = {
  "A trace":
    "is a real or a game's drive, as CSV, xlsx, GPX, NMEA, VBO or TUM poses: time with x and y, or with latitude and longitude.",
  "A log":
    "holds your own netcode's work: time, and x and y for up to 16 true cars and their replicas. Participants see the replicas exactly as logged.",
  "A video": "is your game as its engine draws it, in MP4 or WebM, for participants to rate.",
  "A recording": "is a drive that you make here, by keyboard.",
  "A network": "is a real connection's delays and losses, from ping or a table, for a recipe to replay.",
  "A model": "is a neural network that you trained for your own car, with the command “ghostlap train”.",
};

export default async function LibraryPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const researcher = await requireResearcher();
  const { page } = await pageQuery(z.object({ page: pageSchema }), searchParams);
  const { uploads, hasMore } = await listUploads(researcher, { page });
  const actions = (
    <>
      <Link href="/admin/library/drive" prefetch={false} className={buttonClass()}>
        Drive it yourself
      </Link>
      <UploadButton kind="model" />
      <UploadButton kind="network" />
      <UploadVideosButton />
      <ImportButton />
    </>
  );
  return (
    <>
      <PageHeader
        title="Library"
        description="Your own drives, videos, networks and models, for the workbench and for studies."
        actions={actions}
      />
      <Card>
        {uploads.length > 0 ? (
          <Table stacks caption="Library" rows={uploads} rowKey={({ id }) => id} columns={COLUMNS} />
        ) : (
          <p className="text-muted text-sm">
            {page > 1 ? NO_OLDER : "There is nothing here yet. Import a file, or drive a lap yourself."}
          </p>
        )}
        <Pager newest={page > 1 && "?"} older={hasMore && `?page=${page + 1}`} />
      </Card>
      <div className="grid gap-6 text-muted text-sm md:grid-cols-2 xl:grid-cols-3">
        {Object.entries(SOURCES).map(([name, text]) => (
          <p key={name}>
            <strong className="font-medium text-ink">{name}</strong> {text}
          </p>
        ))}
      </div>
    </>
  );
}
