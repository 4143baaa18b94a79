import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import subsetFont from "subset-font";
import type { Plugin } from "vite";

function span(first: number, last: number): string {
  return String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, i) => first + i));
}

const ascii = span(0x20, 0x7e);
const signs = "–—‘’“”…·×−±½¼²³←→↑↓≈≤≥≠∞√‖›‹•°ΔΦΣαβθλσμ";
const mathSigns = "–…×−±←→≈≤≥≠∞√‖ΔΦΣ∑⋅⋯⋮∈⊤∣∥′‾ˆ⇒";
const italicLetters = `${span(0x1d434, 0x1d467)}ℎ𝛼𝛽𝛾𝛿𝜀𝜂𝜃𝜆𝜇𝜋𝜌𝜎𝜏𝜑𝜙𝜕`;

/** A PDF carries its own type, so it gets the Latin, Greek and Cyrillic alphabets for people's labels. */
const forPdf = (wght: number) =>
  ({
    source: "inter-ui/variable/InterVariable.woff2",
    characters: `${ascii}${signs}${span(0xa0, 0x17f)}${span(0x384, 0x3ce)}${span(0x400, 0x45f)}${span(0x2070, 0x208e)}′€✓`,
    options: {
      targetFormat: "sfnt",
      variationAxes: { wght, opsz: 14 },
      keepFeatures: [] as string[],
      noHinting: true,
    },
  }) as const;

/** The fonts with only the characters that the page writes itself. Others come from the system. */
const fonts = {
  "text.woff2": {
    source: "inter-ui/variable/InterVariable.woff2",
    characters: `${ascii}${signs} ⁺₀₁₂₃₄₅✓`,
    options: {
      variationAxes: { wght: { min: 400, max: 700 }, opsz: 14 },
      keepFeatures: ["kern", "tnum"],
    },
  },
  "pdf-normal.ttf": forPdf(400),
  "pdf-bold.ttf": forPdf(600),
  "math.woff2": {
    source: "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2",
    characters: `${ascii.replace(/["#$&@\\^_`{}~]/g, "")}${mathSigns}${italicLetters}`,
    options: { keepFeatures: [], noHinting: true },
  },
};

/** Writes the subsets to build/fonts, where the style sheet finds them. */
export function subsetFonts(): Plugin {
  return {
    name: "subset-fonts",
    async buildStart() {
      mkdirSync("build/fonts", { recursive: true });
      for (const [name, { source, characters, options }] of Object.entries(fonts)) {
        const path = `build/fonts/${name}`;
        if (existsSync(path) && statSync(path).mtimeMs > statSync("web/plugins/fonts.ts").mtimeMs)
          continue;
        const font = readFileSync(`node_modules/${source}`);
        writeFileSync(
          path,
          await subsetFont(font, characters, {
            targetFormat: "woff2",
            ...options,
          }),
        );
      }
    },
  };
}
