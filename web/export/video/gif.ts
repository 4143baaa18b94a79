import { rgb } from "d3-color";
import { applyPalette, GIFEncoder, quantize } from "gifenc";
import type { MakeEncoder } from "./film.ts";

/** A GIF counts time in hundredths of a second, and this is 8 of them. */
const framesPerSecond = 12.5;
/** The first colors of each palette. The paper's is exact, so that a mark that moves leaves no trail. */
const [unchanged, paper, firstFree] = [0, 1, 2];
const keepLastFrame = 1;

/** A looping GIF. Each frame holds only the dots that have changed, in a palette chosen for them. */
export const gifEncoder: MakeEncoder = async (context, background) => {
  const { width, height } = context.canvas;
  const { r, g, b } = rgb(background);
  const [paperDot] = new Uint32Array(Uint8Array.of(r, g, b, 255).buffer);
  const gif = GIFEncoder();
  let before: Uint32Array | undefined;
  return {
    framesPerSecond,
    async add(frames) {
      const dots = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
      const indices = new Uint8Array(dots.length).fill(unchanged);
      const inked: number[] = [];
      for (let i = 0; i < dots.length; i++) {
        if (dots[i] === before?.[i]) continue;
        if (dots[i] === paperDot) indices[i] = paper;
        else inked.push(i);
      }
      const colors = new Uint8Array(Uint32Array.from(inked, (i) => dots[i]).buffer);
      const free = inked.length > 0 ? quantize(colors, 256 - firstFree) : [];
      applyPalette(colors, free).forEach((index, k) => {
        indices[inked[k]] = firstFree + index;
      });
      gif.writeFrame(indices, width, height, {
        palette: [[r, g, b], [r, g, b], ...free],
        delay: (1000 * frames) / framesPerSecond,
        transparent: before !== undefined,
        dispose: keepLastFrame,
      });
      before = dots;
    },
    async finish() {
      gif.finish();
      return new Blob([gif.bytes()], { type: "image/gif" });
    },
  };
};
