import { expect, test } from "vitest";
import { faultsIn } from "../../../scripts/check-layers.ts";

const imports = (path) => `import type { A } from "${path}";`;
const includes = (path) => `#include "${path}"`;

test.each([
  ["web/shell/a.ts", imports("../new-feature/b.ts")],
  ["web/shell/a.ts", `const load = () => import("../labs/catalog.ts");`],
  ["web/shell/a.ts", imports("../../wasm/library/trefoil.ts")],
  ["web/ui/a.ts", imports("../draw/b.ts")],
  ["web/one/a.ts", imports("../other/b.ts")],
  ["web/labs/one/views/a.ts", imports("../../other/b.ts")],
  ["wasm/library/a.ts", imports("../../web/ui/b.ts")],
  ["core/fast/a.hpp", includes("data/b.hpp")],
  ["core/data/a.hpp", includes("one/b.hpp")],
  ["core/run/a.cpp", includes("one/b.hpp")],
  ["core/one/a.cpp", includes("run/b.hpp")],
  ["core/one/a.cpp", "#include <iostream>"],
])("%s is refused: %s", (file, source) => {
  expect(faultsIn({ [file]: source })).toEqual([expect.stringContaining(`${file} may not use`)]);
});

test("a new lab, feature or network needs no edit", () => {
  const sources = {
    "web/main.tsx": imports("./one/feature.tsx"),
    "web/one/feature.tsx": imports("../shell/a.ts"),
    "web/labs/catalog.ts": imports("./new/entry.ts"),
    "web/labs/new/io/a.ts": imports("../../../one/b.ts"),
    "core/run/catalog.cpp": includes("new/a.hpp"),
    "core/new/fast/a.hpp": includes("other/a.hpp"),
  };
  expect(faultsIn(sources)).toEqual([]);
});

test("networks may not form a cycle", () => {
  const sources = { "core/a/x.hpp": includes("b/x.hpp"), "core/b/x.hpp": includes("a/y.hpp") };
  expect(faultsIn(sources)).toEqual(["These folders form a cycle: core/a -> core/b -> core/a"]);
});

test("a folder holds 16 modules, of which a header and its source file are one", () => {
  const pairs = (length) =>
    Array.from({ length }, (_, i) => [`core/a/${i}.hpp`, `core/a/${i}.cpp`]);
  const folder = (count) =>
    Object.fromEntries(
      pairs(count)
        .flat()
        .map((file) => [file, ""]),
    );
  expect(faultsIn(folder(16))).toEqual([]);
  expect(faultsIn(folder(17))).toEqual(["core/a holds 17 modules; the limit is 16"]);
});
