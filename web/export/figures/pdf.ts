import { jsPDF } from "jspdf";
import { svg2pdf } from "svg2pdf.js";
import boldFont from "../../../build/fonts/pdf-bold.ttf?url";
import normalFont from "../../../build/fonts/pdf-normal.ttf?url";
import type { Sheet } from "../../draw/print/sheet.ts";
import { sheetSvg } from "../../draw/print/svg.ts";

/** The fonts that every PDF reader has lack Greek letters and the minus sign. */
async function addFont(pdf: jsPDF, style: string, address: string): Promise<void> {
  const response = await fetch(address);
  if (!response.ok)
    throw new Error("The font could not be loaded. Check the connection and reload.");
  const bytes = new Uint8Array(await response.arrayBuffer());
  pdf.addFileToVFS(style, Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  pdf.addFont(style, "Inter", style);
}

/** A page that is as large as the sheet, at `points` to each of its pixels. */
export async function sheetPdf(sheet: Sheet, points: number): Promise<Blob> {
  const [width, height] = [sheet.width * points, sheet.height * points];
  const pdf = new jsPDF({
    unit: "pt",
    format: [width, height],
    orientation: width > height ? "landscape" : "portrait",
    compress: true,
    putOnlyUsedFonts: true,
    floatPrecision: 5,
  });
  await Promise.all([addFont(pdf, "normal", normalFont), addFont(pdf, "bold", boldFont)]);
  const { metadata: font } = pdf.setFont("Inter", "normal").getFont();
  const canWrite = (text: string): boolean =>
    [...text].every((letter) => font.characterToGlyph(letter.codePointAt(0)) > 0);
  await svg2pdf(sheetSvg(sheet, { limits: { canWrite } }), pdf, { width, height });
  return pdf.setProperties({ title: sheet.description, creator: "Trefoil" }).output("blob");
}
