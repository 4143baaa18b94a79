import { indices, times } from "../../data/arrays.ts";
import { type Cell, type CsvTable, firstRows } from "../../shell/results/csv.ts";
import { recipeLink, reportMark } from "../../shell/results/report-file.ts";
import { counted, number } from "../../ui/format.ts";

/** Text that is HTML already. All other text is escaped. */
export class Markup {
  readonly text: string;
  constructor(text: string) {
    this.text = text;
  }
}

export type Block =
  string | { caption: string; table: CsvTable } | { caption: string; pictures: Markup[] };

export interface Section {
  title: string;
  blocks: Block[];
}

export interface Report {
  title: string;
  /** The lines under the title. */
  lead: string[];
  sections: Section[];
  /** An address that opens the run, and its recipe file in base 64. Either may have been too large. */
  link: string | null;
  recipe: string | null;
  style: Markup;
}

type Part = string | number | Markup | false | null | Part[];

function written(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(written).join("");
  return part === false || part === null
    ? ""
    : String(part).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

const html = (strings: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(strings.map((string, i) => string + written(parts[i] ?? null)).join(""));

/** Written apart from its tag, which the single file's build would take for the page's own. */
const policyName = "Content-Security-Policy";
const policy = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'";

const mostRows = 200;
/** A wider table is cut into several that each fit a page, and that each repeat its first column. */
const columnsAcross = 8;
const mostColumns = 1 + 6 * columnsAcross;
/** A longer address is of no use on paper. */
const longestPrintedLink = 600;

/** Whole numbers stay whole, and years and row numbers get no comma. */
function cellText(cell: Cell | undefined): string {
  if (typeof cell === "string") return cell;
  return Number.isInteger(cell) && Math.abs(cell as number) < 1e4
    ? String(cell).replace("-", "−")
    : number(cell, 4);
}

const isNumeric = (cell: Cell | undefined): boolean =>
  typeof cell !== "string" || /^[-−+]?[\d.,]+%?$|^–?$/.test(cell);

function tableHtml({ header, rows: all }: CsvTable): Markup {
  const rows = firstRows(all, mostRows);
  const width = Math.min(header.length, mostColumns);
  const numeric = times(
    width,
    (j) => 2 * rows.filter((row) => isNumeric(row[j])).length > rows.length,
  );
  const kind = (j: number, text: string): Markup | false =>
    /\S{24}/.test(text) ? html` class="long"` : numeric[j] && html` class="number"`;
  const piece = (columns: number[]): Markup => {
    const head = columns.map((j) => html`<th scope="col"${kind(j, header[j])}>${header[j]}</th>`);
    const line = (texts: string[]): Markup =>
      html`<tr>${columns.map((j) => html`<td${kind(j, texts[j])}>${texts[j]}</td>`)}</tr>\n`;
    const body = rows.map((row) => line(times(width, (j) => cellText(row[j]))));
    return html`<div class="scroller"><table><thead><tr>${head}</tr></thead>\n<tbody>${body}</tbody></table></div>`;
  };
  const pieces = Math.max(1, Math.ceil((width - 1) / columnsAcross));
  const each = Math.ceil((width - 1) / pieces);
  const cut = [
    all.length > mostRows && `the first ${mostRows} of ${counted(all.length, "row")}`,
    header.length > width && `the first ${width} of ${counted(header.length, "column")}`,
  ].filter(Boolean);
  return html`${times(pieces, (k) => piece([0, ...indices(width).slice(1 + k * each, 1 + (k + 1) * each)]))}${
    cut.length > 0 && html`<p class="cut">These are ${cut.join(" and ")}.</p>`
  }`;
}

function reopening({ link, recipe }: Report): Markup {
  const byLink = link
    ? html`<p><a href="${link}">Open this run in Trefoil</a>. The link holds the data, the settings and the seed.</p>${
        link.length <= longestPrintedLink && html`<p class="address">${link}</p>`
      }`
    : html`<p>The data is too large for a link.</p>`;
  const byFile = recipe
    ? html`<p>This file holds the recipe with its data. Drop it on Trefoil's page to open the run at the same step, or <a download="recipe.json" ${new Markup(recipeLink)}${recipe}">save the recipe</a> for the library or the command.</p>`
    : html`<p>The recipe is too large for this file. Save it with Export, and keep the two together.</p>`;
  return html`${byLink}${byFile}`;
}

/** A whole page, which has no script and fetches nothing. Its policy forbids both. */
export function reportHtml(report: Report): string {
  const count = { Table: 0, Figure: 0 };
  const caption = (kind: keyof typeof count, words: string): Markup =>
    html`<figcaption><b>${kind} ${++count[kind]}.</b> ${words}</figcaption>`;
  const blockHtml = (block: Block): Markup => {
    if (typeof block === "string") return html`<p>${block}</p>\n`;
    if ("pictures" in block)
      return html`<figure class="pictures"><div>${block.pictures}</div>${caption("Figure", block.caption)}</figure>\n`;
    const short = block.table.rows.length <= 12 && html` class="short"`;
    return html`<figure${short}>${caption("Table", block.caption)}${tableHtml(block.table)}</figure>\n`;
  };
  const sections = [
    ...report.sections
      .filter(({ blocks }) => blocks.length > 0)
      .map(({ title, blocks }) => ({ title, body: html`${blocks.map(blockHtml)}` })),
    { title: "Run it again", body: reopening(report) },
  ];
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${new Markup(reportMark)}
<meta http-equiv="${policyName}" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${report.title}</title>
<style>${report.style}</style>
</head>
<body>
<header><h1>${report.title}</h1>${report.lead.map((line) => html`<p>${line}</p>`)}</header>
<nav aria-label="Contents">${sections.map(({ title }, i) => html`<a href="#part-${i + 1}">${title}</a>`)}</nav>
<main>
${sections.map(({ title, body }, i) => html`<section><h2 id="part-${i + 1}">${title}</h2>\n${body}</section>\n`)}</main>
</body>
</html>
`.text;
}
