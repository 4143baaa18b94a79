import { describe, expect, test } from "vitest";
import { named, say } from "../../../../web/draw/Formula.tsx";
import { as, text } from "../../../../web/draw/tex.ts";
import { toLatex, toMarkdown } from "../../../../web/export/documents.ts";
import { readRecipe } from "../../../../web/import/parse/recipe.ts";
import { toCsv } from "./helpers.ts";
import { thrownBy } from "./tables.ts";

test("CSV keeps numbers as numbers and formulas as text", () => {
  const rows = [
    ["+A1", -2.5],
    ["-3", null],
    ["@x", NaN],
    ['a,"b"', 1e-7],
  ];
  expect(toCsv({ header: ["=1+1", "é"], rows })).toBe(
    '\ufeff"\'=1+1",é\r\n"\'+A1",-2.5\r\n-3,\r\n"\'@x",\r\n"a,""b""",1e-7\r\n',
  );
});

describe("worked solutions keep a label as text", () => {
  const label = "50% \\input{x} <b>[a](b) $_";
  const part = {
    sentence: say`Class ${named("output", label)}, σ`,
    formula: `${as("unit", "w")} = ${text(label)}`,
  };
  const worked = { title: "a_b", steps: [{ step: 1, place: ["Epoch 1"], parts: [part] }] };

  test("in LaTeX", () => {
    const safe = String.raw`50\% \textbackslash{}input\{x\} <b>[a](b) \$\_`;
    const latex = toLatex(worked);
    expect(latex).toContain(String.raw`\section*{a\_b}`);
    expect(latex).toContain(String.raw`Class \textbf{${safe}}, \ensuremath{\sigma}`);
    expect(latex).toContain(String.raw`{w} = \text{${safe}}`);
    expect(latex).not.toContain("\\class");
  });

  test("in Markdown", () => {
    const markdown = toMarkdown(worked);
    expect(markdown).toContain(String.raw`Class **50% \\input{x} \<b\>\[a\](b) \$\_**, σ`);
    expect(markdown).not.toMatch(/<b>|\[a\]\(/);
  });
});

test("Markdown marks its formulas as code, and uses no command that GitHub refuses", () => {
  const part = {
    sentence: say`Take ${{ tex: `a\\,b ${text("`")}` }}.`,
    formula: String.raw`\operatorname{draw}_T\!\begin{bmatrix}1 \\ 2\end{bmatrix}`,
  };
  const markdown = toMarkdown({ title: "A", steps: [{ step: 1, place: [], parts: [part] }] });
  expect(markdown.split("\n").slice(4, -1)).toEqual([
    "Take $`a\\,b \\text{'}`$.",
    "",
    "```math",
    String.raw`\mathop{\mathrm{draw}}\nolimits _T\!\begin{bmatrix}1 \\ 2\end{bmatrix}`,
    "```",
  ]);
});

describe("recipe files", () => {
  const recipe = {
    version: 1,
    network: "som",
    data: { inputs: [[1]], names: ['[[["'] },
    params: {},
  };

  test("part the recipe from how the page showed it", () => {
    const page = { scene: "own", step: 3, view: { tab: "hits" } };
    expect(readRecipe(JSON.stringify({ ...recipe, page }))).toEqual({ recipe, page });
  });

  test.each([
    ["deep nesting", "[".repeat(1e6), "limit", "file"],
    ["broken JSON", '{"network": NaN}', "type", "file"],
    ["a model", '{"weights": []}', "missing", "network"],
    ["an unknown key", JSON.stringify({ ...recipe, page: { tab: 1 } }), "unknown", "page.tab"],
    [
      "a fraction for a step",
      JSON.stringify({ ...recipe, page: { step: 0.5 } }),
      "type",
      "page.step",
    ],
  ])("refuse %s", (_, file, code, field) => {
    expect(thrownBy(() => readRecipe(file))).toMatchObject({ code, field });
  });
});
