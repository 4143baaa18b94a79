declare module "svgcanvas" {
  /** A drawing context that records what is drawn as SVG. */
  export const Context: new (size: {
    width: number;
    height: number;
  }) => CanvasRenderingContext2D & {
    getSvg(): SVGSVGElement;
    __currentElement: Element;
    __closestGroupOrSvg(): Element;
    __createElement(name: string, attributes: object, resetFill: boolean): Element;
    __applyTransformation(element: Element): void;
    __applyStyleToCurrentElement(action: string): void;
  };
}
