import { toChildArray } from "preact";
import temml from "temml";
import { expect } from "vitest";
import { typeset } from "../../../web/draw/mathml.ts";

const markupOf = (node) =>
  typeof node === "string"
    ? node.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")
    : `<${node.type} class="${node.props.class}" mathvariant="${node.props.mathvariant}">${toChildArray(node.props.children).map(markupOf).join("")}</${node.type}>`;

/** The tree of symbols, scripts, fractions, cells and colors, without spacing or idle rows. */
function outline(markup) {
  const open = [{ tag: "", attributes: "", parts: [] }];
  for (const [, closing, tag, attributes, text] of markup.matchAll(
    /<(\/?)(\w+)([^>]*)>|([^<]+)/g,
  )) {
    if (text) open.at(-1).parts.push(text.replaceAll("&#x27;", "'").replaceAll("&quot;", '"'));
    else if (!closing) open.push({ tag, attributes, parts: [] });
    else {
      const { tag, attributes, parts } = open.pop();
      const inside = parts.join(/^m(su|frac)/.test(tag) ? "; " : "");
      const idle = /^(math|mrow|mstyle|mspace)$/.test(tag) || /^[\s\u2061]*$/.test(inside);
      const upright = attributes.includes('"normal"') ? " upright" : "";
      const written = idle ? inside.replace(/^[\s\u2061]+$/, "") : `${tag}${upright}(${inside})`;
      const role = /role-\w+/.exec(attributes);
      open.at(-1).parts.push(role ? `${role}(${written})` : written);
    }
  }
  return open[0].parts.join("");
}

/** The TeX must be valid, and the page must read it as Temml does. */
export function checkTex(tex) {
  const reference = temml.renderToString(tex, { throwOnError: true, trust: true });
  expect(outline(typeset(tex).map(markupOf).join("")), tex).toBe(outline(reference));
}
