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

/** White paper, unless what is drawn on the transparency is itself nearly white. */
function paperFor(rgba: Uint8ClampedArray): number {
  let [light, opacity] = [0, 0];
  for (let i = 0; i < rgba.length; i += 4) {
    light += Math.min(rgba[i], rgba[i + 1], rgba[i + 2]) * rgba[i + 3];
    opacity += rgba[i + 3];
  }
  return light > 240 * opacity ? 0 : 255;
}

/** Red, green and blue at the given size. A picture of another shape is cropped about its middle. */
export function pixelsOf(image: HTMLImageElement, width: number, height: number): Picture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const scale = Math.max(width / image.naturalWidth, height / image.naturalHeight);
  const [across, down] = [image.naturalWidth * scale, image.naturalHeight * scale];
  context.imageSmoothingQuality = "high";
  context.drawImage(image, (width - across) / 2, (height - down) / 2, across, down);
  const rgba = context.getImageData(0, 0, width, height).data;
  const paper = paperFor(rgba);
  const pixels = Uint8Array.from({ length: 3 * width * height }, (_, k) => {
    const at = 4 * Math.floor(k / 3);
    return Math.round(paper + ((rgba[at + (k % 3)] - paper) * rgba[at + 3]) / 255);
  });
  return { width, height, channels: 3, pixels };
}

/** Each pixel's lightness from 0 to 255, by the weights of ITU-R BT.601. */
export function grays({ width, height, pixels }: Picture): Uint8Array {
  return Uint8Array.from({ length: width * height }, (_, i) =>
    Math.round(0.299 * pixels[3 * i] + 0.587 * pixels[3 * i + 1] + 0.114 * pixels[3 * i + 2]),
  );
}
