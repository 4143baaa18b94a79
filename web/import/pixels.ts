import { TrefoilError } from "../../wasm/library/error.ts";
import { checkFileSize, quote } from "../../wasm/library/table/refusals.ts";
import type { Picture } from "../data/pictures.ts";

const mostPixels = 100e6;

export const isPicture = ({ type, name }: File): boolean =>
  type.startsWith("image/") || /\.(png|jpe?g|webp)$/i.test(name);

/** An image tells its size before it is decoded, so one that is too large costs nothing. */
export async function loadImage(file: File): Promise<HTMLImageElement> {
  checkFileSize(file.size);
  const image = new Image();
  const loaded = await new Promise<boolean>((resolve) => {
    image.onload = () => resolve(true);
    image.onerror = () => resolve(false);
    image.src = URL.createObjectURL(file);
  });
  URL.revokeObjectURL(image.src);
  const pixels = image.naturalWidth * image.naturalHeight;
  if (!loaded || pixels === 0) {
    throw new TrefoilError(
      "type",
      "file",
      `${quote(file.name)} is not a readable PNG, JPEG or WebP picture.`,
    );
  }
  if (pixels <= mostPixels) return image;
  throw new TrefoilError(
    "limit",
    "file",
    `${quote(file.name)} has more than ${mostPixels / 1e6} million pixels.`,
  );
}

/** A picture's shape with a longer side of at most `side`. It is never enlarged. */
export function shapeWithin(
  { naturalWidth, naturalHeight }: HTMLImageElement,
  side: number,
): [number, number] {
  const scale = Math.min(1, side / Math.max(naturalWidth, naturalHeight));
  const rounded = (length: number): number => Math.max(1, Math.round(length * scale));
  return [rounded(naturalWidth), rounded(naturalHeight)];
}

/** The side of the canvas through which a picture is read. Phones refuse a very large one. */
const tile = 2048;

/**
 * The mean over each pixel's area of red, green and blue times opacity, and of opacity, from 0 to 1.
 * A browser may skip pixels when it shrinks a picture, so it only enlarges it to a whole multiple.
 */
function areaMeans(image: HTMLImageElement, width: number, height: number): Float64Array {
  const ratio = Math.min(image.naturalWidth / width, image.naturalHeight / height);
  const fine = Math.ceil(ratio);
  const [columns, rows] = [width * fine, height * fine];
  const [across, down] = [image.naturalWidth, image.naturalHeight].map((n) => (n * fine) / ratio);
  const canvas = new OffscreenCanvas(Math.min(tile, columns), Math.min(tile, rows));
  const context = canvas.getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  const sums = new Float64Array(4 * width * height);
  const addTile = (left: number, top: number): void => {
    const [right, bottom] = [Math.min(columns, left + tile), Math.min(rows, top + tile)];
    context.clearRect(0, 0, tile, tile);
    context.drawImage(image, (columns - across) / 2 - left, (rows - down) / 2 - top, across, down);
    const { data } = context.getImageData(0, 0, right - left, bottom - top);
    for (let y = top, from = 0; y < bottom; y++) {
      for (let x = left; x < right; x++, from += 4) {
        const to = 4 * (Math.floor(y / fine) * width + Math.floor(x / fine));
        for (let c = 0; c < 3; c++) sums[to + c] += data[from + c] * data[from + 3];
        sums[to + 3] += 255 * data[from + 3];
      }
    }
  };
  for (let top = 0; top < rows; top += tile)
    for (let left = 0; left < columns; left += tile) addTile(left, top);
  return sums.map((sum) => sum / (255 * fine) ** 2);
}

/** White paper, unless what is drawn on the transparency is itself nearly white. */
function paperFor(means: Float64Array): number {
  let [light, opacity] = [0, 0];
  for (let i = 0; i < means.length; i += 4) {
    light += Math.min(means[i], means[i + 1], means[i + 2]);
    opacity += means[i + 3];
  }
  return 255 * light > 240 * opacity ? 0 : 1;
}

/** Red, green and blue at the given size. A picture of another shape is cropped about its middle. */
export function pixelsOf(image: HTMLImageElement, width: number, height: number): Picture {
  const means = areaMeans(image, width, height);
  const paper = paperFor(means);
  const pixels = Uint8Array.from({ length: 3 * width * height }, (_, k) => {
    const at = 4 * Math.floor(k / 3);
    return Math.round(255 * (means[at + (k % 3)] + paper * (1 - means[at + 3])));
  });
  return { width, height, channels: 3, pixels };
}

/** Each pixel's lightness from 0 to 255, by the weights of ITU-R BT.601. */
export function grays({ width, height, pixels }: Picture): Uint8Array {
  return Uint8Array.from({ length: width * height }, (_, i) =>
    Math.round(0.299 * pixels[3 * i] + 0.587 * pixels[3 * i + 1] + 0.114 * pixels[3 * i + 2]),
  );
}
