import { globSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { typeset } from "../../../web/draw/mathml.ts";
import { factor, matrix, num, tex, text, vector } from "../../../web/draw/tex.ts";
import { checkTex } from "./typeset.ts";

const seeded = { seed: 1, numRuns: 300 };
const textOf = (node) =>
  typeof node === "object" && node
    ? [node.props.children].flat(9).map(textOf).join("")
    : (node ?? "");

test("knows every command in the formulas of the labs and the parameter tables", () => {
  const written = (files, formula, exclude = []) =>
    globSync(files, { exclude }).flatMap((path) => readFileSync(path, "utf8").match(formula) ?? []);
  const formulas = [
    // A lesson's own formulas are set by Temml.
    ...written("web/**/*.{ts,tsx}", /^.*tex`.*$/gm, ["web/labs/**/*lesson.ts"]),
    ...written("core/**/*.cpp", /symbol = ".*"/g),
  ];
  const commands = new Set(formulas.join().match(/\\[a-zA-Z]{2,}/g));
  expect(commands.size).toBeGreaterThan(40);
  const known = readFileSync("web/draw/mathml.ts", "utf8").match(/[a-zA-Z]+/g);
  expect([...commands].filter((command) => !known.includes(command.slice(1)))).toEqual([]);
});

test.each([
  tex`\tfrac12 + \dfrac{a}{1 - g^2} - \tfrac\beta2 x_12`,
  tex`-(a + b)^2 \cdot 3{\times}10^{-5} \le \lVert -r \rVert^2 \ne \|x\|_1`,
  tex`c = \arg\min_j \operatorname{softmax}_k(d_{\max} / \sqrt{2M})`,
  tex`\textstyle\sum_{j \ne i}^n w_{1,2}\, r^\top + \dots + \Sigma N'`,
  tex`x\colon\; \mathcal{N}(x \mid v),\ \allowbreak v\!: \Phi \to \infty`,
  tex`\begin{bmatrix}\phantom{-}1 & \class{role-unit}{-2} \\ \dots & 0\end{bmatrix}`,
])("reads %s as Temml does", checkTex);

test("sets any number, vector and matrix", () => {
  fc.assert(
    fc.property(fc.array(fc.double(), { minLength: 6, maxLength: 6 }), (values) => {
      checkTex(`${num(values[0])} + ${factor(values[1])} = ${vector(values)}`);
      checkTex(matrix({ rows: 2, columns: 3, values }));
    }),
    seeded,
  );
});

test("a person's words stay words", () => {
  const unit = fc.constantFrom(..."\\{}^_~$&#%<>'\"()é中😀a1,", "\\class", "\\text{");
  fc.assert(
    fc.property(fc.string({ unit }), (words) => {
      expect(typeset(tex`${text(words)} = 1`).map(textOf)).toEqual([`${words}=`, "1"]);
    }),
    seeded,
  );
});

test("lines may break after an operator, but not after a sign or inside brackets", () => {
  const pieces = typeset(tex`y = -2 \cdot (a + b),\quad z`).map(textOf);
  expect(pieces).toEqual(["y=", "−2⋅", "(a+b),", "z"]);
});

test.each([tex`\oint x`, "{x", "x}", "(x", "x^", "x & y"])("refuses %s", (source) => {
  expect(() => typeset(source)).toThrow(SyntaxError);
});
