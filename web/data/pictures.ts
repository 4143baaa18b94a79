/** The built-in pictures, each 256 x 256. Links name them, so their pixels never change. */
const files = {
  brick: () => import("./pictures/brick.png?inline"),
  grass: () => import("./pictures/grass.png?inline"),
  gravel: () => import("./pictures/gravel.png?inline"),
  cat: () => import("./pictures/cat.png?inline"),
  horse: () => import("./pictures/horse.png?inline"),
};

export type PictureName = keyof typeof files;

/** Pixels from 0 to 255, row by row, with 1 channel (gray) or 3 (red, green, blue). */
export interface Picture {
  width: number;
  height: number;
  channels: number;
  pixels: Uint8Array;
}

/** Decodes with a library, because browsers' own decoders may adjust colors and so change a run. */
export async function loadPicture(name: PictureName): Promise<Picture> {
  const [{ decode }, { fromBase64 }, file] = await Promise.all([
    import("fast-png"),
    import("@exodus/bytes/base64.js"),
    files[name](),
  ]);
  const { width, height, channels, data } = decode(fromBase64(file.default.split(",")[1]));
  return { width, height, channels, pixels: data as Uint8Array };
}
