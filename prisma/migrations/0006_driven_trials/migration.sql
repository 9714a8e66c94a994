-- CreateTable
CREATE TABLE "DrivenTrial" (
    "sessionId" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "studyId" TEXT NOT NULL,
    "replayedAt" TIMESTAMPTZ(3),
    "inputs" JSON NOT NULL,
    "record" JSONB NOT NULL,
    "physics" INTEGER,
    "outcomes" JSON,
    "departsAt" DOUBLE PRECISION,
    "path" BYTEA,

    CONSTRAINT "DrivenTrial_pkey" PRIMARY KEY ("sessionId","index")
);

-- CreateIndex
CREATE INDEX "DrivenTrial_studyId_replayedAt_idx" ON "DrivenTrial"("studyId", "replayedAt");

-- AddForeignKey
ALTER TABLE "DrivenTrial" ADD CONSTRAINT "DrivenTrial_sessionId_index_fkey" FOREIGN KEY ("sessionId", "index") REFERENCES "Trial"("sessionId", "index") ON DELETE CASCADE ON UPDATE CASCADE;
