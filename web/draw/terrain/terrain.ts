import type { Box, Pen, Point } from "../pen.ts";
import { type Angles, type Camera, cameraFor } from "./camera.ts";
import { brightnessAt, heightAt, type Terrain } from "./mesh.ts";
import { hasWebGl, paintTerrain } from "./webgl.ts";

export type { Angles, Terrain };

/** A terrain as it was drawn, for putting marks on it. */
export interface Drawn extends Camera {
  /** The pixel of the surface above a place of the floor. */
  on(x: number, y: number): Point & { scale: number };
  /** The place of the floor whose surface shows at a pixel, or the nearest to it. */
  placeAt(pixel: Point): Point;
  /** Whether a hill or a rim stands before the surface at that place. */
  hidden(x: number, y: number): boolean;
}

function blank(width: number, height: number): CanvasRenderingContext2D {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext(
    "2d",
  ) as CanvasRenderingContext2D;
}

/** Seen from above, with the same colors and light. */
function flatPicture(terrain: Terrain): HTMLCanvasElement {
  const { rows, columns } = terrain.heights;
  const image = new ImageData(columns, rows);
  for (let k = 0; k < rows * columns; k++) {
    const [i, j] = [Math.floor(k / columns), k % columns];
    const lit = brightnessAt(terrain, i, j);
    const color = Array.from(terrain.colors.subarray(3 * k, 3 * k + 3), (level) => level * lit);
    image.data.set([...color, 255], 4 * ((rows - 1 - i) * columns + j));
  }
  const context = blank(columns, rows);
  context.putImageData(image, 0, 0);
  return context.canvas;
}

/** The last picture of each terrain. One that is drawn again, unchanged, is only copied. */
const pictures = new WeakMap<Terrain, { key: string; context: CanvasRenderingContext2D }>();

function litPicture(pen: Pen, terrain: Terrain, camera: Camera): HTMLCanvasElement {
  const ratio = Math.min(4, pen.context.getTransform().a);
  const key = [camera.matrix, camera.box.width, camera.box.height, ratio, pen.colors.ink].join();
  const last = pictures.get(terrain);
  if (last?.key === key) return last.context.canvas;
  const painted = paintTerrain(terrain, camera, pen.colors, ratio);
  const context = blank(painted.width, painted.height);
  context.drawImage(painted, 0, 0);
  pictures.set(terrain, { key, context });
  return context.canvas;
}

/** Draws a lit surface into `box`, or a flat one where there is no WebGL. */
export function drawTerrain(pen: Pen, terrain: Terrain, box: Box, angles: Angles): Drawn {
  const { depth, low, high } = terrain;
  const lit = hasWebGl();
  const camera = cameraFor(box, terrain, lit ? angles : { turn: 0, tilt: 90 });
  if (lit) {
    pen.context.drawImage(litPicture(pen, terrain, camera), box.x, box.y, box.width, box.height);
  } else {
    const { x, y, scale } = camera.at(-1, depth, 0);
    pen.context.drawImage(flatPicture(terrain), x, y, 2 * scale, 2 * depth * scale);
  }
  const on: Drawn["on"] = (x, y) => camera.at(x, y, heightAt(terrain, x, y));
  /** Follows the line of sight down until it meets the ground, or has come down to `until`. */
  const firstGround = (pixel: Point, until: number): Point | undefined => {
    for (let z = high; z > until; z -= (high - low) / 64) {
      const { x, y } = camera.under(pixel, z);
      if (Math.abs(x) <= 1 && Math.abs(y) <= depth && heightAt(terrain, x, y) >= z) return { x, y };
    }
  };
  return {
    ...camera,
    on,
    hidden: (x, y) => lit && firstGround(on(x, y), heightAt(terrain, x, y) + 0.04) !== undefined,
    placeAt(pixel) {
      const { x, y } = firstGround(pixel, low) ?? camera.under(pixel, (low + high) / 2);
      return { x: Math.max(-1, Math.min(1, x)), y: Math.max(-depth, Math.min(depth, y)) };
    },
  };
}
