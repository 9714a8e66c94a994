ALTER TABLE "Session" ADD COLUMN "language" TEXT,
ADD COLUMN "answersEligibility" JSONB,
ADD COLUMN "comprehensionTries" JSONB,
ADD COLUMN "comprehension" TEXT,
ADD COLUMN "screenedOut" TEXT;
