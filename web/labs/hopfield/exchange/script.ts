import type { Hopfield } from "../../../../wasm/library/networks/hopfield.ts";
import { array, literal, script } from "../../../take/python.ts";
import { TrefoilError } from "../../../worker/protocol.ts";

type Model = Hopfield["model"];

const recall = `
def uniform_numbers():
    """SplitMix64, seeded as the page seeds it, so that chance falls the same way."""
    def next_bits(state):
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return state, z ^ z >> 31

    _, state = next_bits(3 << 32 | SEED)
    while True:
        state, bits = next_bits(state)
        yield (bits >> 11) / 2**53


def shuffled(chance):
    order = list(ORDER)
    for i in range(len(order) - 1, 0, -1):
        j = int(next(chance) * (i + 1))
        order[i], order[j] = order[j], order[i]
    return order


def recall(probe):
    """Sweeps until the state rests or cycles. A zero field keeps a neuron's state. NaN is unknown."""
    U, net_input = memory()
    o = np.nan_to_num(np.array(probe, dtype=float), nan=(OFF + 1) / 2)
    chance, seen = uniform_numbers(), set()
    for sweep in range(WARM_SWEEPS + MAX_SWEEPS):
        warm = sweep < WARM_SWEEPS
        if not warm:
            if o.tobytes() in seen:
                break
            seen = {o.tobytes()} if SHUFFLED else seen | {o.tobytes()}
        m = U @ o
        old_m = m.copy()
        for i in shuffled(chance) if SHUFFLED else ORDER:
            field = net_input(i, o[i], old_m if SYNCHRONOUS else m) - THRESHOLDS[i]
            if warm:
                T = TEMPERATURE * COOLING ** (sweep / max(1, WARM_SWEEPS - 1))
                new = 1 if next(chance) < (1 + np.tanh(GAP * field / T / 2)) / 2 else OFF
            else:
                new = 1 if field > TIE else OFF if field < -TIE else o[i]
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
  return script({
    about: `A Hopfield network. It recalls a state from each probe of ${off} and 1.`,
    code: `${memory}\n\n${recall}`,
    constants: {
      ...shared,
      OFF: literal(off),
      // The energy between off and on, for each unit of field.
      GAP: literal(params.rule === "dense" ? 2 : 1 - off),
      SEED: literal(model.seed),
      TEMPERATURE: literal(params.temperature),
      COOLING: literal(params.cooling),
      WARM_SWEEPS: literal(Number(params.temperature) > 0 ? params.warmSweeps : 0),
      SHUFFLED: literal(params.update === "random"),
      SYNCHRONOUS: literal(params.update === "synchronous"),
      ORDER: order.every((neuron, k) => neuron === k) ? `range(${order.length})` : literal(order),
      THRESHOLDS: thresholds?.some(Boolean) ? array(thresholds) : `np.zeros(${probe.length})`,
      ...constants,
    },
    examples: [probe],
  });
}
