import { expect, test } from "vitest";

const modules = import.meta.glob([
  "./**/*.{ts,tsx}",
  "!./{entries,worker}/**",
  "!./**/*.{d,test}.ts",
]);

// Tests run in Node, where `document`, `location` and `addEventListener` do not exist.
test("only entries touch the page when they are imported", async () => {
  const loaded = await Promise.all(Object.values(modules).map((load) => load()));
  expect(loaded.length).toBeGreaterThan(100);
}, 30_000);
