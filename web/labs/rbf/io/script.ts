import type { Types as Rbf } from "../../../../wasm/library/generated/networks/rbf.ts";
import { array, literal, script } from "../../../export/python.ts";
import type { TableIdentity } from "../../../shell/results/identity.ts";
import network from "./network.py?raw";

export type Trained = Rbf["model"] & { weights: number[][]; bias: number[]; widths: number[] };

export function networkScript(model: Trained, examples: unknown[], table: TableIdentity): string {
  const { names, targetNames, classes, slopes } = model;
  const listed = targetNames.join(", ");
  return script({
    about: "An RBF network.",
    answers: classes ? `the outputs for ${listed}; the largest is the class` : listed,
    inputNames: names,
    table,
    code: [network],
    constants: {
      OUTPUTS: literal(targetNames),
      KERNEL: literal(model.kernel),
      NORMALIZED: literal(model.normalized),
      MEAN: array(model.scaling.mean),
      FACTOR: array(model.scaling.factor),
      CENTERS: array(model.centers),
      WIDTHS: array(model.widths),
      WEIGHTS: array(model.weights),
      SLOPES: slopes ? array(slopes) : "np.zeros((len(INPUTS), len(OUTPUTS)))",
      BIAS: array(model.bias),
    },
    examples,
  });
}
