def kernel(r2):
    """g(r), given r^2."""
    if KERNEL == "gaussian":
        return np.exp(-r2 / 2)
    if KERNEL == "logistic":
        return np.exp(-r2) / (1 + np.exp(-r2))
    if KERNEL == "thinPlate":
        return r2 * np.log(np.where(r2 > 0, r2, 1)) / 2
    return np.sqrt(1 + r2) if KERNEL == "multiquadric" else 1 / np.sqrt(1 + r2)


def predict(rows):
    """y = sum of w g(|x - v| / sigma) + a . (x - mean) + b. A blank (NaN) counts as the mean.

    Distances are in scaled units. FACTOR holds each column's scaling, times any relevance.
    """
    x = np.nan_to_num(np.asarray(rows, dtype=float) - MEAN)
    r2 = np.stack([(((x - v) * FACTOR) ** 2).sum(axis=1) for v in CENTERS - MEAN], axis=1) / WIDTHS**2
    if NORMALIZED and KERNEL in ("gaussian", "logistic"):
        r2 -= np.maximum(r2.min(axis=1, keepdims=True) - 40, 0)  # Cancels below, and avoids 0/0.
    phi = kernel(r2)
    if NORMALIZED:
        phi /= phi.sum(axis=1, keepdims=True)
    return phi @ WEIGHTS + x @ SLOPES + BIAS
