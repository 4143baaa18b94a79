import font from "../../../build/fonts/text.woff2?inline";

/** The page's type as a rule of CSS, for a file that must fetch nothing. */
export const fontFace = `@font-face{font-family:Inter;font-weight:400 700;src:url(${font})}`;
