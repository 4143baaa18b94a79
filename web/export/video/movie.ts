import {
  BufferTarget,
  canEncodeVideo,
  Mp4OutputFormat,
  Output,
  Quality,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "mediabunny";
import type { MakeEncoder } from "./film.ts";
import { toYuv, videoColors } from "./yuv.ts";

const framesPerSecond = 30;

const codecs = { MP4: ["avc"], WebM: ["vp9", "vp8"] } as const;

/**
 * MP4 as presentation programs want it: H.264 at a constant frame rate, with the index before the
 * pictures. The bit rate is high, since thin lines and small text suffer first.
 */
export const movieEncoder =
  (kind: keyof typeof codecs): MakeEncoder =>
  async (context) => {
    const { width, height } = context.canvas;
    const quality = new Quality({ bitrate: Math.round(0.2 * width * height * framesPerSecond) });
    const able = await Promise.all(
      codecs[kind].map((codec) => canEncodeVideo(codec, { width, height, quality })),
    );
    const codec = codecs[kind][able.indexOf(true)];
    if (!codec)
      throw new Error(
        `This browser cannot make ${kind} at this size. Choose a smaller one, or GIF.`,
      );
    const format =
      kind === "MP4" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
    const output = new Output({ format, target: new BufferTarget() });
    const source = new VideoSampleSource({ codec, quality });
    output.addVideoTrack(source, { frameRate: framesPerSecond });
    await output.start();
    let written = 0;
    return {
      framesPerSecond,
      async add(frames) {
        const planes = toYuv(context.getImageData(0, 0, width, height));
        for (let i = 0; i < frames; i++) {
          const sample = new VideoSample(planes, {
            format: "I420",
            codedWidth: width,
            codedHeight: height,
            colorSpace: videoColors,
            timestamp: written++ / framesPerSecond,
            duration: 1 / framesPerSecond,
          });
          await source.add(sample).finally(() => sample.close());
        }
      },
      async finish() {
        await output.finalize();
        return new Blob([output.target.buffer as ArrayBuffer], { type: format.mimeType });
      },
      cancel: () => output.cancel(),
    };
  };
