import { type ComponentChild, h, type JSX } from "preact";

// Sets the TeX that the labs write as MathML. It knows only their commands, because a whole TeX
// library weighs more than a lab. The tests compare what it sets with Temml's.

type Node = JSX.Element;

function table(pairs: string): Map<string, string> {
  const words = pairs.split(/\s+/);
  return new Map(words.flatMap((word, i) => (i % 2 ? [[words[i - 1], word]] : [])));
}

const letters = table(String.raw`\alpha α \beta β \gamma γ \delta δ \varepsilon ε \eta η \theta θ
  \lambda λ \mu μ \pi π \rho ρ \sigma σ \tau τ \varphi φ \Delta Δ \Sigma Σ \Phi Φ \mathcal{N} 𝒩
  \partial ∂ \infty ∞ \top ⊤ \| ‖ \% %`);
const signs = table(String.raw`+ + - − − − \pm ± \cdot ⋅ \times ×`);
const relations = table(String.raw`= = < < > > : : \le ≤ \ge ≥ \ne ≠ \neq ≠ \approx ≈ \propto ∝
  \in ∈ \mid | \gets ← \leftarrow ← \to → \Rightarrow ⇒ , , ; ; \colon :`);
const openers = table(String.raw`( ( [ [ \lbrack [ \lVert ‖`);
const closers = table(String.raw`) ) ] ] \rbrack ] \rVert ‖`);
/** In eighteenths of an em. */
const spaces = table(String.raw`\! -3 \, 3 \; 5 \quad 18 \qquad 36`).set("\\ ", "4.25");
const spelled = table(String.raw`\textbackslash{} \ \textasciicircum{} ^ \textasciitilde{} ~ -- –`);

const tight = { lspace: "0", rspace: "0" };
const spacing: Record<string, object> = {
  ":": { lspace: "0.22em", rspace: "0.22em" },
  "\\mid": { lspace: "0.22em", rspace: "0.22em" },
  "\\colon": { lspace: "0", rspace: "0.17em" },
};

/** A command comes with its argument where that is words and no formula. */
const token =
  /\\(?:text|class|operatorname|mathcal|begin|end)\{(?:\\[a-z]+\{\}|\\.|[^\\}])*\}|\\[a-zA-Z]+|\\.|\d(?:[\d.]|\{,\}|,\d)*|\S/gu;

interface Item {
  node: Node;
  /** A line may break after an operator. A sign that follows one is a prefix. */
  kind?: "operator" | "prefix" | "function" | "space";
}

const mo = (text: string, attributes?: object): Node =>
  h("mo", { stretchy: "false", ...attributes }, text);
const mrow = (...children: ComponentChild[]): Node => h("mrow", null, children);
const nodes = (items: Item[]): Node[] => items.map(({ node }) => node);

function space(eighteenths: number): Item {
  const width = `${eighteenths / 18}em`;
  const attributes = eighteenths < 0 ? { style: { marginLeft: width } } : { width };
  return { node: h("mspace", attributes), kind: "space" };
}

class Reader {
  readonly #tokens: string[];
  #at = 0;

  constructor(tex: string) {
    this.#tokens = tex.match(token) ?? [];
  }

  get #next(): string {
    return this.#tokens[this.#at] ?? "";
  }

  #take(): string {
    return this.#tokens[this.#at++] ?? "";
  }

  #skip(expected: string): boolean {
    const found = this.#next === expected;
    if (found) this.#at++;
    return found;
  }

  #expect(expected: string): void {
    if (!this.#skip(expected)) throw new SyntaxError(`Unexpected "${this.#next}"`);
  }

  whole(): Item[] {
    const items = this.#row();
    this.#expect("");
    return items;
  }

  /** Reads to the end of a group, a cell or a pair of brackets. */
  #row(): Item[] {
    const items: Item[] = [];
    while (!/^(|\}|&|\\\\|\\end.*)$/.test(this.#next) && !closers.has(this.#next)) {
      // Formulas in a line have text style anyway.
      if (this.#skip("\\textstyle")) continue;
      const last = items.findLast(({ kind }) => kind !== "space");
      const afterOperand = last !== undefined && last.kind === undefined;
      const { node, kind } = this.#item(afterOperand);
      if (kind === "function" && afterOperand && last === items.at(-1)) items.push(space(3));
      items.push({ node: this.#withScripts(node), kind });
      if (kind !== "function") continue;
      items.push({ node: mo("\u2061"), kind });
      if (this.#next !== "(" && this.#next !== "}") items.push(space(3));
    }
    return items;
  }

  #withScripts(base: Node): Node {
    let [below, above]: Node[] = [];
    for (;;) {
      if (this.#skip("_")) below = this.#argument();
      else if (this.#skip("^")) above = this.#argument();
      else if (this.#skip("'")) above = mo("′", tight);
      else if (!below && !above) return base;
      else return h(`m${below ? "sub" : ""}${above ? "sup" : ""}`, null, base, below, above);
    }
  }

  /** A group, or else one symbol: `\tfrac12` is a half. */
  #argument(): Node {
    const [first, rest] = [this.#next[0], this.#next.slice(1)];
    if (/\d/.test(first)) this.#tokens.splice(this.#at, 1, first, ...(rest.match(token) ?? []));
    return this.#item(false).node;
  }

  #item(afterOperand: boolean): Item {
    const word = this.#take();
    const [sign, relation, width] = [signs, relations, spaces].map((known) => known.get(word));
    if (sign && !afterOperand)
      return { node: mo(sign, { form: "prefix", ...tight }), kind: "prefix" };
    const operator = sign ?? relation;
    if (operator) return { node: mo(operator, spacing[word]), kind: "operator" };
    if (width) return space(Number(width));
    if (word === "\\allowbreak") return { node: mrow(), kind: "operator" };
    if (word === "\\sum") return { node: mo("∑", { movablelimits: "false" }), kind: "prefix" };
    const name = /^\\(?:(arg|exp|ln|max|min)|operatorname\{(\w+)\})$/.exec(word);
    if (name) return { node: h("mi", null, name[1] ?? name[2]), kind: "function" };
    return { node: this.#operand(word) };
  }

  #operand(word: string): Node {
    if (/^\d/.test(word)) return h("mn", null, word.replaceAll("{,}", ","));
    const opener = openers.get(word);
    if (opener) return this.#bracketed(opener);
    const letter = /^[^\\{}^_&]$/u.test(word) ? word : letters.get(word);
    if (letter) return h("mi", /[Α-Ω]/.test(letter) ? { mathvariant: "normal" } : null, letter);
    const [, command = word, words = ""] = /^(\\\w+)\{(.*)\}$/.exec(word) ?? [];
    switch (command) {
      case "{": {
        const items = this.#row();
        this.#expect("}");
        return items.length === 1 ? items[0].node : mrow(nodes(items));
      }
      case "\\class":
        return h("mrow", { class: words }, this.#argument());
      case "\\text":
        return h("mtext", null, unescaped(words));
      case "\\dots":
        return h("mi", null, signs.has(this.#next) ? "⋯" : "…");
      case "\\frac":
      case "\\tfrac":
      case "\\dfrac": {
        const style = { displaystyle: String(command === "\\dfrac") };
        return h("mfrac", style, this.#argument(), this.#argument());
      }
      case "\\sqrt":
        return h("msqrt", null, this.#argument());
      case "\\phantom":
        return h("mphantom", null, this.#argument());
      case "\\begin":
        return this.#matrix();
      default:
        throw new SyntaxError(`Unexpected "${word}"`);
    }
  }

  #bracketed(opener: string): Node {
    const inside = nodes(this.#row());
    const word = this.#take();
    const closer = closers.get(word);
    if (!closer) throw new SyntaxError(`Unexpected "${word}"`);
    return mrow(mo(opener), inside, mo(closer));
  }

  #matrix(): Node {
    const rows: Node[] = [];
    do {
      const cells: Node[] = [];
      do cells.push(h("mtd", null, nodes(this.#row())));
      while (this.#skip("&"));
      rows.push(h("mtr", null, cells));
    } while (this.#skip("\\\\"));
    this.#expect("\\end{bmatrix}");
    return mrow(h("mo", null, "["), h("mtable", null, rows), h("mo", null, "]"));
  }
}

/** Undoes `escaped`. A browser would drop a plain space at either end. */
function unescaped(words: string): string {
  return words
    .replace(/\\[a-z]+\{\}|--|\\./g, (spelling) => spelled.get(spelling) ?? spelling[1])
    .replaceAll(" ", "\u00a0");
}

/**
 * Few browsers break a line inside <math>, so this gives one for each piece, up to an operator and
 * the spaces after it. Throws a SyntaxError at anything that it does not know.
 */
export function typeset(tex: string): Node[] {
  const pieces: Node[][] = [];
  let breaks = true;
  for (const { node, kind } of new Reader(tex).whole()) {
    if (breaks && (kind !== "space" || pieces.length === 0)) pieces.push([]);
    pieces[pieces.length - 1].push(node);
    if (kind !== "space") breaks = kind === "operator";
  }
  return pieces.map((piece) => h("math", null, mrow(piece)));
}
