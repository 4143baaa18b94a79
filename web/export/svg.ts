import { Context } from "svgcanvas";

const anchors: Record<string, string> = { center: "middle", right: "end" };
/** In ems. Drawing programs ignore `dominant-baseline`, so the text is moved instead. */
const drops: Record<string, number> = { top: 0.8, middle: 0.32, bottom: -0.2 };

export class SvgContext extends Context {
  /** Replaces svgcanvas's own, which reads the font through an inline style that the page's policy forbids. */
  __applyText(text: string, x: number, y: number, action: string): void {
    const { style } = document.createElement("span");
    style.font = this.font;
    const attributes = {
      x,
      y: y + (drops[this.textBaseline] ?? 0) * Number.parseFloat(style.fontSize),
      "font-family": style.fontFamily,
      "font-size": style.fontSize,
      "font-weight": style.fontWeight,
      "text-anchor": anchors[this.textAlign] ?? "start",
    };
    const element = this.__createElement("text", attributes, true);
    element.textContent = text;
    this.__closestGroupOrSvg().append(element);
    this.__currentElement = element;
    this.__applyTransformation(element);
    this.__applyStyleToCurrentElement(action);
  }
}
