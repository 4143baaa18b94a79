def memory():
    """A dense memory. x holds the overlaps with the patterns, without neuron i."""
    P = np.where(PATTERNS > 0, 1.0, -1.0)
    n, totals = P.shape[1], P.sum(axis=1)

    def net_input(i, own, m):
        x = m - P[:, i] * own
        if OFF == 0:
            x = 2 * x - (totals - P[:, i])
        if INTERACTION == "exponential":
            terms = np.exp(x - x.max())
            return np.arctanh(np.tanh(1) * (P[:, i] @ terms) / terms.sum())
        slopes = n * (((x + 1) / n) ** POWER - ((x - 1) / n) ** POWER) / 2
        total = P[:, i] @ slopes
        return total if abs(total) > 1e-11 * np.abs(slopes).sum() else 0

    return P, net_input
