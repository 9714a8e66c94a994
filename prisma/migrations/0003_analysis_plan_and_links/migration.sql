-- AlterTable
ALTER TABLE "AccountLink" ADD COLUMN     "makerId" TEXT;

-- AlterTable
ALTER TABLE "Invitation" ADD COLUMN     "usedIn" "Stage";

-- CreateTable
CREATE TABLE "PlanChange" (
    "studyId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor" TEXT NOT NULL,
    "plan" JSON NOT NULL,
    "undoes" INTEGER,

    CONSTRAINT "PlanChange_pkey" PRIMARY KEY ("studyId","number")
);

-- AddForeignKey
ALTER TABLE "PlanChange" ADD CONSTRAINT "PlanChange_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AccountLink" ADD CONSTRAINT "AccountLink_makerId_fkey" FOREIGN KEY ("makerId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

UPDATE "Invitation" i SET "usedIn" = s.stage FROM "Session" s WHERE s.id = i."sessionId";
