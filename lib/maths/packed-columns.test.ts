import fc from "fast-check";
import { expect, test } from "vitest";
import { drawCounts } from "./bootstrap";
import { dotProducts } from "./dot-products";
import { packColumns } from "./packed-columns";
import { randomStream } from "./random";

test("packed columns give the same products, even if one participant is drawn every time", () => {
  const column = fc.record({
    least: fc.integer({ min: -100, max: 1 }),
    steps: fc.nat(200),
    per: fc.constantFrom(1, 2, 3, 7, 12),
  });
  const property = fc.property(fc.constantFrom(1, 7, 3000), fc.array(column), fc.nat(), (rows, shapes, seed) => {
    const random = randomStream(seed, "columns");
    const columns = shapes.map(({ least, steps, per }) =>
      Float64Array.from(
        { length: rows },
        (_, row) => (least + (row === 0 ? steps : Math.round(steps * random()))) / per,
      ),
    );
    const [drawn, lopsided] = [new Int32Array(rows), new Int32Array(rows).fill(rows, 0, 1)];
    drawCounts(drawn, random);
    const { packed, unpack } = packColumns(columns);
    expect(dotProducts(drawn, lopsided, packed).map(unpack)).toEqual(
      dotProducts(drawn, lopsided, columns).map((products) => products.map((product) => expect.closeTo(product, 7))),
    );
  });
  fc.assert(property, { seed: 1 });
});

test("ten columns of 20,000 people's means of two ratings fit in five", () => {
  const column = Float64Array.from({ length: 20_000 }, (_, row) => 1 + (row % 13) / 2);
  expect(packColumns(Array(10).fill(column)).packed).toHaveLength(5);
});
