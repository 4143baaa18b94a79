// The surface on TensorFlow.js's WebAssembly backend, with SIMD and one thread.
import { setThreadsCount } from "@tensorflow/tfjs-backend-wasm";
import tf from "@tensorflow/tfjs-core";
import type { Contender } from "../task.ts";

/** -|x - v|^2 / 2s^2 is the product of (x, |x|^2, 1) and (2v, -1, -|v|^2) / 2s^2. */
export const rbfSurface: Contender = async ({ settings, matrices }) => {
  setThreadsCount(1);
  await tf.setBackend("wasm");
  const { width, bias } = settings;
  const axis = matrices.axis.flat();
  const points = tf.tensor2d(axis.flatMap((y) => axis.map((x) => [x, y, x * x + y * y, 1])));
  const centers = tf.tensor2d(matrices.centers.map(([x, y]) => [2 * x, 2 * y, -1, -x * x - y * y]));
  const exponents = tf.div(tf.transpose(centers), 2 * width * width);
  const weights = tf.tensor2d(matrices.weights);
  // Blocks of a few grid rows stay in the cache.
  const blocks = tf.split(points, axis.length / 4);
  const outputs = (block) => tf.tidy(() => tf.matMul(tf.exp(tf.matMul(block, exponents)), weights));
  return () => {
    const surface = tf.tidy(() => tf.add(tf.concat(blocks.map(outputs)), bias).dataSync());
    return () => surface;
  };
};
