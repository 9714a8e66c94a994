-- Results read these columns whole, and turning jsonb back into text was most of the database's work for them.
ALTER TABLE "Trial" ALTER COLUMN "ratings" SET DATA TYPE JSON, ALTER COLUMN "continuous" SET DATA TYPE JSON;
