import { join } from "node:path";
import { type Plugin, runnerImport } from "vite";

const withoutStyles: Plugin = {
  name: "without-styles",
  enforce: "pre",
  resolveId: (source) => (source.endsWith(".css") ? "\0no-style" : null),
  load: (id) => (id === "\0no-style" ? "" : null),
};

/** Sets the first screens' formulas into the page as templates, so that Temml can come later. */
export function openingFormulas(): Plugin {
  return {
    name: "opening-formulas",
    async transformIndexHtml() {
      const { module } = await runnerImport<typeof import("./opening.ts")>(
        join(import.meta.dirname, "opening.ts"),
        { plugins: [withoutStyles] },
      );
      return Array.from(module.opening, ([tex, children]) => ({
        tag: "template",
        attrs: { "data-tex": tex },
        children,
        injectTo: "head",
      }));
    },
  };
}
