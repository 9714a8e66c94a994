import fc from "fast-check";
import { expect, test } from "vitest";
import { returnPath, signInPath } from "./return-path";

test("a page of the panel comes back with its query, also under a sub-path", () => {
  const page = "/admin/studies/7/results?stage=pilot&answer=a%26b";
  const signIn = new URL(signInPath(`/lab${page}&_rsc=abc`, "/lab"), "http://localhost");
  expect(returnPath(signIn.searchParams.get("next"))).toBe(page);
  expect(signInPath("/lab/admin", "/lab")).toBe("/sign-in");
});

test("whatever is given, the way back is to the panel on this site", () => {
  const pieces = ["/", "//", "\\", "..", "%2e", "%2f", "\t", "\n", "@", ":", "?", "#", "admin", "/admin", "https:"];
  const piece = fc.constantFrom(...pieces, "javascript:", "elsewhere.example", "localhost", "/api/v1/sign-out");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 7 }), (parts) => {
      const { href } = new URL(returnPath(parts.join("")), "https://study.example/sign-in");
      expect(href).toMatch(/^https:\/\/study\.example\/admin($|[/?])/);
    }),
    { seed: 1, numRuns: 5000 },
  );
  expect([returnPath(undefined), returnPath(["/admin/log", "/admin"])]).toEqual(["/admin", "/admin"]);
});
