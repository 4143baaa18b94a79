import type { Sentence, Words } from "../draw/Formula.tsx";
import { escaped } from "../draw/tex.ts";
import type { Explanation } from "../shell/lab.ts";
import type { Worked, WorkedStep } from "../shell/results/Solution.tsx";

/** The page's colors have no meaning in a document. */
const uncolored = (tex: string): string => tex.replace(/\\class\{[\w -]*\}/g, "");

const formulas = ({ formula, numbers = [], result }: Explanation): string[] =>
  [formula ?? [], numbers, result ?? []].flat().map(uncolored);

interface Style {
  text(words: string): string;
  bold(written: string): string;
  math(tex: string): string;
}

function prose(sentence: Sentence, style: Style): string {
  const write = (words: Words): string => {
    if (typeof words === "string") return style.text(words);
    return "tex" in words ? style.math(uncolored(words.tex)) : style.bold(style.text(words.text));
  };
  return sentence.map(write).join("").trim();
}

const signs = String.raw`α \alpha β \beta γ \gamma δ \delta ε \varepsilon η \eta θ \theta λ \lambda μ \mu π \pi ρ \rho
σ \sigma τ \tau φ \varphi Δ \Delta Σ \Sigma Φ \Phi − - → \to ← \leftarrow ≤ \le ≥ \ge ≠ \ne ≈ \approx ∞ \infty
√ \surd ‖ \| ⁺ {}^{+} ᵀ {}^{T} ′ {}' ₀ {}_0 ₁ {}_1 ₂ {}_2 ₃ {}_3 ₄ {}_4 ᵢ {}_i ⱼ {}_j × \times · \cdot ± \pm`;
const commands = new Map([...signs.matchAll(/(\S)\s(\S+)/g)].map(([, sign, tex]) => [sign, tex]));

/** pdfLaTeX knows accents, but not Greek letters or mathematical signs. */
const spelledOut = (tex: string): string =>
  tex.replace(/[^ -~]/g, (sign) =>
    commands.has(sign) ? `\\ensuremath{${commands.get(sign)}}` : sign,
  );

const latex: Style = {
  text: escaped,
  bold: (written) => `\\textbf{${written}}`,
  math: (tex) => `\\(${tex}\\)`,
};

export function toLatex({ title, steps, closing = "" }: Worked): string {
  const paragraphs = (part: Explanation): string[] => [
    prose(part.sentence, latex),
    // Set in the line, so that a long sum breaks at its operators.
    ...formulas(part).map((tex) => `\\quad\\(\\displaystyle ${tex}\\)`),
    ...(part.note ? [`\\emph{${prose(part.note, latex)}}`] : []),
  ];
  const section = ({ step, place, parts }: WorkedStep): string[] => [
    `\\subsection*{Step ${step}: ${prose(place, latex)}}`,
    ...parts.flatMap(paragraphs),
  ];
  const body = [`\\section*{${escaped(title)}}`, ...steps.flatMap(section), escaped(closing)];
  return String.raw`\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{amsmath,amssymb}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setcounter{MaxMatrixCols}{40}
\begin{document}
\raggedright

${spelledOut(body.join("\n\n").trim())}

\end{document}
`;
}

/** Spaces mean nothing to TeX, and keep a renderer that knows no TeX from seeing a tag or link. */
const inert = (tex: string): string =>
  tex.replace(/\s+/g, " ").replaceAll("<", "< ").replaceAll("](", "] (").trim();

/** GitHub refuses `\operatorname`, and a backtick in a label would end the formula. */
const forGitHub = (tex: string): string =>
  inert(tex)
    .replace(/\\operatorname(\{\w+\})/g, "\\mathop{\\mathrm$1}\\nolimits ")
    .replaceAll("`", "'");

/** Formulas are marked as code, since between bare dollars Markdown strips their backslashes. */
const markdown: Style = {
  text: (words) => words.replace(/\s+/g, " ").replace(/[\\`*_[\]<>#|~$&!]/g, "\\$&"),
  bold: (written) => `**${written}**`,
  math: (tex) => `$\`${forGitHub(tex)}\`$`,
};

export function toMarkdown({ title, steps, closing = "" }: Worked): string {
  const paragraphs = (part: Explanation): string[] => [
    prose(part.sentence, markdown),
    ...formulas(part).map((tex) => ["```math", forGitHub(tex), "```"].join("\n")),
    ...(part.note ? [`> ${prose(part.note, markdown)}`] : []),
  ];
  const section = ({ step, place, parts }: WorkedStep): string[] => [
    `## Step ${step}: ${prose(place, markdown)}`,
    ...parts.flatMap(paragraphs),
  ];
  return `${[`# ${markdown.text(title)}`, ...steps.flatMap(section), closing].join("\n\n").trim()}\n`;
}
