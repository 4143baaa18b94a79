import type { Plugin } from "vite";

/** What jsPDF would load to print HTML or to paint SVG as pixels. The page asks it for neither. */
const unused = ["canvg", "dompurify", "html2canvas"];

/** Keeps those libraries out of the bundle. */
export function withoutOptionalLibraries(): Plugin {
  const id = "\0unused-library";
  return {
    name: "without-optional-libraries",
    enforce: "pre",
    resolveId: (source) => (unused.includes(source) ? id : null),
    load: (source) => (source === id ? "export default undefined;" : null),
  };
}
