/** What players assume of a video, whatever its file says: BT.709, with levels from 16 to 235. */
export const videoColors = {
  primaries: "bt709",
  transfer: "bt709",
  matrix: "bt709",
  fullRange: false,
} as const;

/**
 * A picture with even sides as YUV 4:2:0 in `videoColors`. Browsers would convert it to the full
 * range of levels, in which such players lose every light gray.
 */
export function toYuv({
  data,
  width,
  height,
}: Pick<ImageData, "data" | "width" | "height">): Uint8Array {
  const size = width * height;
  const planes = new Uint8ClampedArray(1.5 * size);
  for (let i = 0; i < size; i++)
    planes[i] = 16 + 0.18259 * data[4 * i] + 0.61423 * data[4 * i + 1] + 0.06201 * data[4 * i + 2];
  const mean = (at: number): number =>
    (data[at] + data[at + 4] + data[at + 4 * width] + data[at + 4 * width + 4]) / 4;
  for (let y = 0, to = size; y < height; y += 2) {
    for (let x = 0; x < width; x += 2, to++) {
      const at = 4 * (y * width + x);
      const r = mean(at);
      const g = mean(at + 1);
      const b = mean(at + 2);
      planes[to] = 128 - 0.10064 * r - 0.33857 * g + 0.43922 * b;
      planes[to + size / 4] = 128 + 0.43922 * r - 0.39894 * g - 0.04027 * b;
    }
  }
  return new Uint8Array(planes.buffer);
}
