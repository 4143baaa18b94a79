import type { Rbf } from "../../../../wasm/library/networks/rbf.ts";
import { array, literal, script } from "../../../take/python.ts";

export type Trained = Rbf["model"] & { weights: number[][]; bias: number[]; widths: number[] };

/** Each kernel as a function of r2, the squared distance over the squared width. */
const kernels: Record<Trained["kernel"], string> = {
  gaussian: "np.exp(-r2 / 2)",
  logistic: "np.exp(-r2) / (1 + np.exp(-r2))",
  multiquadric: "np.sqrt(1 + r2)",
  inverseMultiquadric: "1 / np.sqrt(1 + r2)",
  thinPlate: "r2 * np.log(np.where(r2 > 0, r2, 1)) / 2",
};

function activations({ kernel, normalized }: Trained): string[] {
  const fades = kernel === "gaussian" || kernel === "logistic";
  const shift =
    "r2 -= np.maximum(r2.min(axis=1, keepdims=True) - 40, 0)  # Cancels below, and avoids 0/0.";
  return [
    ...(normalized && fades ? [shift] : []),
    `phi = ${kernels[kernel]}`,
    ...(normalized ? ["phi /= phi.sum(axis=1, keepdims=True)"] : []),
  ];
}

export function networkScript(model: Trained, examples: unknown[]): string {
  const code = `
def predict(rows):
    """y = sum of w g(|x - v| / sigma) + b, in scaled units. A blank (NaN) counts as the mean."""
    x = np.nan_to_num((np.asarray(rows, dtype=float) - MEAN) * FACTOR)
    v = (CENTERS - MEAN) * FACTOR
    r2 = np.stack([((x - center) ** 2).sum(axis=1) for center in v], axis=1) / WIDTHS**2
    ${activations(model).join("\n    ")}
    return phi @ WEIGHTS + BIAS`;
  return script({
    about: `An RBF network. It gives a row of OUTPUTS for each row of INPUTS${model.classes ? "; the largest is the class" : ""}.`,
    code,
    constants: {
      INPUTS: literal(model.names),
      OUTPUTS: literal(model.targetNames),
      MEAN: array(model.scaling.mean),
      FACTOR: array(model.scaling.factor),
      CENTERS: array(model.centers),
      WIDTHS: array(model.widths),
      WEIGHTS: array(model.weights),
      BIAS: array(model.bias),
    },
    examples,
  });
}
