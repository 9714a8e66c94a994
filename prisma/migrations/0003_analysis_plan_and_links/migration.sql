-- AlterTable
ALTER TABLE "AccountLink" ADD COLUMN     "makerId" TEXT;

-- AlterTable
ALTER TABLE "Invitation" ADD COLUMN     "usedIn" "Stage";

-- CreateTable
CREATE TABLE "AnalysisChange" (
    "studyId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor" TEXT NOT NULL,
    "plan" JSON NOT NULL,

    CONSTRAINT "AnalysisChange_pkey" PRIMARY KEY ("studyId","number")
);

-- AddForeignKey
ALTER TABLE "AnalysisChange" ADD CONSTRAINT "AnalysisChange_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AccountLink" ADD CONSTRAINT "AccountLink_makerId_fkey" FOREIGN KEY ("makerId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

UPDATE "Invitation" i SET "usedIn" = s.stage FROM "Session" s WHERE s.id = i."sessionId";

-- AlterTable
ALTER TABLE "AccountLink" ADD COLUMN     "madeBy" TEXT;

-- AlterTable
ALTER TABLE "AuditEvent" ADD COLUMN     "deletedStudy" TEXT;

-- CreateIndex
CREATE INDEX "VersionClip_clipHash_idx" ON "VersionClip"("clipHash");

-- A link lasts 168 hours, and its entry in the audit log was written just after it. So the log tells which links
-- may have been made by someone who is no longer an owner.
DELETE FROM "AccountLink" l USING "AuditEvent" e
WHERE e.action = CASE l.purpose WHEN 'invite' THEN 'Invite a researcher' WHEN 'reset' THEN 'Make a password reset link' END
  AND e.at + interval '168 hours' BETWEEN l."expiresAt" - interval '5 seconds' AND l."expiresAt" + interval '60 seconds'
  AND e.actor <> 'GHOSTLAP_ADMIN_TOKEN'
  AND split_part(e.actor, ' ', 1) NOT IN (SELECT email FROM "User" WHERE role = 'owner');

-- CreateTable
CREATE TABLE "Job" (
    "studyId" TEXT NOT NULL,
    "task" TEXT NOT NULL,
    "isLong" BOOLEAN NOT NULL DEFAULT false,
    "dueAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "holder" TEXT,
    "heldUntil" TIMESTAMPTZ(3) NOT NULL,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "secondsLeft" DOUBLE PRECISION,
    "runSeconds" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "notes" JSON NOT NULL,

    CONSTRAINT "Job_pkey" PRIMARY KEY ("studyId")
);

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- CreateTable
CREATE TABLE "AssetPiece" (
    "assetHash" TEXT NOT NULL,
    "start" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "AssetPiece_pkey" PRIMARY KEY ("assetHash","start")
);

-- Compressing a piece would hold the embedded database several times as long as storing it does.
ALTER TABLE "AssetPiece" ALTER COLUMN "bytes" SET STORAGE EXTERNAL;

-- Each asset is unpacked once. Cutting the stored value itself would unpack it again for every piece.
DO $$
DECLARE
  named text;
  whole bytea;
BEGIN
  FOR named IN SELECT hash FROM "Asset" LOOP
    SELECT bytes || ''::bytea INTO whole FROM "Asset" WHERE hash = named;
    FOR place IN 0 .. length(whole) - 1 BY 131072 LOOP
      INSERT INTO "AssetPiece" VALUES (named, place, substr(whole, place + 1, 131072));
    END LOOP;
  END LOOP;
END $$;

-- Changing the column's type rewrites the table, which gives the disk space back.
ALTER TABLE "Asset" ALTER COLUMN "bytes" TYPE INTEGER USING octet_length("bytes");
ALTER TABLE "Asset" RENAME COLUMN "bytes" TO "size";
ALTER TABLE "Asset" ADD COLUMN     "unfinishedSince" TIMESTAMPTZ(3);

-- AddForeignKey
ALTER TABLE "AssetPiece" ADD CONSTRAINT "AssetPiece_assetHash_fkey" FOREIGN KEY ("assetHash") REFERENCES "Asset"("hash") ON DELETE CASCADE ON UPDATE CASCADE;
