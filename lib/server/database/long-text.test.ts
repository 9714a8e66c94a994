import { PGlite } from "@electric-sql/pglite";
import { expect, test } from "vitest";
import { unlessSentAhead } from "./long-text";

test("a long text arrives whole even if a piece would end inside an emoji, and ends with its transaction", async () => {
  const database = await PGlite.create();
  const sentAhead = async (reader) =>
    (await reader.sql`SELECT current_setting('ghostlap.long_text') AS text`).rows[0].text;
  await database.transaction(async (reader) => {
    const transaction = { $queryRaw: reader.sql };
    expect(await unlessSentAhead(transaction, "short")).toBe("short");
    for (const text of ["😀".repeat(300_000), `a${"😀".repeat(300_000)}`]) {
      expect(await unlessSentAhead(transaction, text)).toBeNull();
      expect((await sentAhead(reader)) === text).toBe(true);
    }
  });
  expect(await sentAhead(database)).toBe("");
  await database.close();
});
