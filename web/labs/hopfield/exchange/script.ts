import type { Hopfield } from "../../../../wasm/library/networks/hopfield.ts";
import { array, literal, script } from "../../../take/python.ts";
import { TrefoilError } from "../../../worker/protocol.ts";

type Model = Hopfield["model"];

const recall = `
def recall(probe):
    """Sweeps until a state comes back. A zero field keeps a neuron's state. NaN is unknown."""
    U, net_input = memory()
    o = np.nan_to_num(np.array(probe, dtype=float), nan=(OFF + 1) / 2)
    seen = set()
    while o.tobytes() not in seen and len(seen) < MAX_SWEEPS:
        seen.add(o.tobytes())
        m = U @ o
        old_m = m.copy()
        for i in ORDER:
            field = net_input(i, o[i], old_m if SYNCHRONOUS else m) - THRESHOLDS[i]
            if abs(field) > TIE:
                new = 1 if field > 0 else OFF
                m += U[:, i] * (new - o[i])
                o[i] = new
    return o


def predict(rows):
    return np.array([recall(probe) for probe in rows])`;

const fromMatrix = `
def memory():
    """With m = W o, the input of neuron i is m[i]."""
    return WEIGHTS, lambda i, own, m: m[i]`;

/** Too large a matrix is kept as a sum of outer products. `terms` sets U and c. */
const fromProducts = (terms: string): string => `
def memory():
    """W = U^T diag(c) U with a zero diagonal, so m = U o gives every neuron's input."""
    P = np.where(PATTERNS > 0, 1.0, -1.0)
    n = P.shape[1]
${terms}
    return U, lambda i, own, m: (c * U[:, i]) @ (m - U[:, i] * own)`;

const products: Record<string, string> = {
  hebb: "    U, c = P, np.full(len(P), 1 / n if NORMALIZE else 1.0)",
  pseudoinverse: `    _, s, Vt = np.linalg.svd(P, full_matrices=False)
    U = Vt[s > 1e-7 * s[0]]
    c = np.ones(len(U))`,
  storkey: `    U, c = np.empty((0, n)), np.empty(0)
    for p in P:
        h = (c * (U @ p)) @ U - (c @ U**2) * p
        U, c = np.vstack([U, p - h, h]), np.append(c * (1 + 2 / n), [1 / n, -1 / n])`,
};

const dense = (field: string): string => `
def memory():
    """A dense memory. x holds the overlaps with the patterns, without neuron i."""
    P = np.where(PATTERNS > 0, 1.0, -1.0)
    n, totals = P.shape[1], P.sum(axis=1)

    def net_input(i, own, m):
        x = m - P[:, i] * own
        if OFF == 0:
            x = 2 * x - (totals - P[:, i])
${field}

    return P, net_input`;

const interactions: Record<string, string> = {
  polynomial: `        slopes = n * (((x + 1) / n) ** POWER - ((x - 1) / n) ** POWER) / 2
        total = P[:, i] @ slopes
        return total if abs(total) > 1e-11 * np.abs(slopes).sum() else 0`,
  exponential: `        terms = np.exp(x - x.max())
        return np.arctanh(np.tanh(1) * (P[:, i] @ terms) / terms.sum())`,
};

const modern = `
def recall(probe):
    """Repeats x <- sum of p softmax(-beta |x - p|^2 / 2) until the shares are steady."""
    def shares(x):
        d = np.nansum((PATTERNS - x) ** 2, axis=1)
        terms = np.exp(-BETA * (d - d.min()) / 2)
        return terms / terms.sum()

    now = shares(np.array(probe, dtype=float))
    for _ in range(MAX_SWEEPS):
        x = now @ PATTERNS
        before, now = now, shares(x)
        if np.abs(now - before).max() < 1e-9:
            break
    return x


def predict(rows):
    return np.array([recall(probe) for probe in rows])`;

/** The code of the memory, its constants, and the size below which a field is only rounding. */
function memoryOf({ weights, patterns, params }: Model): [string, Record<string, string>] {
  if (weights) {
    return [fromMatrix, { WEIGHTS: array(weights), TIE: "1e-10 * np.abs(WEIGHTS).max()" }];
  }
  const PATTERNS = array(patterns);
  if (params.rule !== "dense") {
    return [
      fromProducts(products[String(params.rule)]),
      { PATTERNS, NORMALIZE: literal(params.normalize), TIE: "1e-10" },
    ];
  }
  const TIE = params.interaction === "polynomial" ? "0" : "1e-13";
  return [
    dense(interactions[String(params.interaction)]),
    { PATTERNS, POWER: literal(params.power), TIE },
  ];
}

export function recallScript(model: Model): string {
  const { params, patterns, probe, order, thresholds } = model;
  if (model.stored < patterns.length) {
    throw new TrefoilError(
      "unavailable",
      "step",
      "Not every pattern is stored yet. Run further first.",
    );
  }
  const shared = { NAMES: literal(model.names), MAX_SWEEPS: literal(params.maxSweeps) };
  if (params.rule === "modern") {
    const constants = { ...shared, BETA: literal(params.beta), PATTERNS: array(patterns) };
    return script({
      about: "A continuous modern Hopfield network.",
      code: modern,
      constants,
      examples: [probe],
    });
  }
  const [memory, constants] = memoryOf(model);
  const off = params.encoding === "binary" ? 0 : -1;
  const byChance = params.update === "random" || Number(params.temperature) > 0;
  const caveat =
    "\nThis script updates in sequence at temperature 0, so it may settle elsewhere than the page.";
  return script({
    about: `A Hopfield network. It recalls a state from each probe of ${off} and 1.${byChance ? caveat : ""}`,
    code: `${memory}\n\n${recall}`,
    constants: {
      ...shared,
      OFF: literal(off),
      SYNCHRONOUS: literal(params.update === "synchronous"),
      ORDER: order.every((neuron, k) => neuron === k) ? `range(${order.length})` : literal(order),
      THRESHOLDS: thresholds?.some(Boolean) ? array(thresholds) : `np.zeros(${probe.length})`,
      ...constants,
    },
    examples: [probe],
  });
}
