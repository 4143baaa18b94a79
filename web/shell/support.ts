/** The smallest module that uses a vector instruction, and the smallest that catches an exception. */
const header = [0, 97, 115, 109, 1, 0, 0, 0];
const probes = {
  "WebAssembly SIMD": [1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11],
  "WebAssembly exceptions": [1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 8, 1, 6, 0, 6, 64, 25, 11, 11],
};

/** The first thing that Trefoil needs and this browser lacks. */
export function missingFeature(): string | undefined {
  if (typeof WebAssembly !== "object") return "WebAssembly";
  const present = {
    ...Object.fromEntries(
      Object.entries(probes).map(([name, code]) => [
        name,
        WebAssembly.validate(Uint8Array.of(...header, ...code)),
      ]),
    ),
    workers: typeof Worker === "function",
    "compression streams": typeof CompressionStream === "function",
    MathML: typeof MathMLElement === "function",
    "a current canvas": "reset" in CanvasRenderingContext2D.prototype,
    // The latest to arrive of all that the page uses: Chrome 117, Safari 17.4 and Firefox 121.
    "current JavaScript": "groupBy" in Map,
    "current CSS": CSS.supports("selector(:has(a))"),
  };
  return Object.entries(present).find(([, has]) => !has)?.[0];
}
