import type { Description, Spec } from "../wasm/library/types.ts";

function bound(value: number): string {
  const ordinary = value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7);
  return ordinary ? value.toLocaleString("en") : value.toExponential().replace("+", "");
}

function values({ kind, choices, min, max, automatic }: Spec): string {
  const span = Number.isFinite(max) ? `${bound(min)} to ${bound(max)}` : `from ${bound(min)}`;
  const accepted = {
    choice: choices.map(({ key }) => `\`${key}\``).join(", "),
    flag: "`true`, `false`",
    count: `whole, ${span}`,
    number: Number.isFinite(min) ? span : "any number",
    vector: "a list of numbers",
    matrix: "rows of numbers",
  };
  return accepted[kind] + (automatic ? ", or `auto`" : "");
}

function row(spec: Spec): string {
  const conditions = Object.entries(spec.when).map(
    ([key, allowed]) => `\`${key}\` is ${allowed.join(" or ")}`,
  );
  const meaning =
    spec.help + (conditions.length > 0 ? ` Used when ${conditions.join(" and ")}.` : "");
  const initial = spec.initial === null ? "none" : `\`${spec.initial}\``;
  const plain = spec.plain
    ? `; \`${spec.plain.initial}\` where \`${spec.plain.key}\` is given`
    : "";
  return `| \`${spec.key}\` | ${initial}${plain} | ${values(spec)} | ${meaning.replaceAll("|", "\\|")} |`;
}

/** Rewrites what stands between `<!-- parameters NETWORK -->` and `<!-- end -->` in a page of the docs. */
export function withParameterTables(page: string, { networks }: Description): string {
  return page.replace(
    /(<!-- parameters (\S+) -->).*?(<!-- end -->)/gs,
    (_, opening, network, closing) =>
      [
        opening,
        "| Key | Default | Values | Meaning |",
        "|---|---|---|---|",
        ...networks[network].params.map(row),
        closing,
      ].join("\n"),
  );
}
