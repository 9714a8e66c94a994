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
