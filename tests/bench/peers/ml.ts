// The jobs on the mljs libraries.
import { kmeans } from "ml-kmeans";
import { CholeskyDecomposition, Matrix } from "ml-matrix";
import Som from "ml-som";
import { squaredDistance } from "../quality.ts";
import type { Contender } from "../task.ts";

export const somOnline: Contender =
  ({ settings: { rows, columns, epochs, rate }, matrices: { inputs, start } }) =>
  () => {
    const fields = inputs[0].length;
    const som = new Som(rows, columns, {
      fields,
      iterations: epochs,
      learningRate: rate,
      torus: false,
    });
    const units = som.nodes.flat();
    for (const [i, unit] of units.entries()) unit.weights = [...start[i]];
    som.train(inputs);
    return () => units.flatMap((unit) => unit.weights);
  };

function nearestWidths(centers: number[][], scale: number): number[] {
  return centers.map((center) => {
    const squared = Float64Array.from(centers, (other) => squaredDistance(center, other)).sort();
    return (scale * (Math.sqrt(squared[1]) + Math.sqrt(squared[2]))) / 2;
  });
}

export const rbfFit: Contender =
  ({ settings: { rounds, widthScale }, matrices: { inputs, targets, start } }) =>
  () => {
    const options = { initialization: start, maxIterations: rounds, tolerance: 0 };
    const { centroids } = kmeans(inputs, start.length, options);
    const widths = nearestWidths(centroids, widthScale);
    const phi = Matrix.ones(inputs.length, centroids.length + 1);
    for (let i = 0; i < inputs.length; i++) {
      for (let k = 0; k < centroids.length; k++) {
        phi.set(i, k, Math.exp(-squaredDistance(inputs[i], centroids[k]) / (2 * widths[k] ** 2)));
      }
    }
    const moments = new Matrix(targets).transpose().mmul(phi).transpose();
    const weights = new CholeskyDecomposition(phi.gram()).solve(moments);
    return () => phi.mmul(weights).to1DArray();
  };
