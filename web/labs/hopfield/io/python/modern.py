def shares(x):
    """softmax(-beta |x - p|^2 / 2) over the patterns p, in scaled units. NaN is unknown."""
    d = np.nansum(((PATTERNS - x) * FACTORS) ** 2, axis=1)
    terms = np.exp(-BETA * (d - d.min()) / 2)
    return terms / terms.sum()


def recall(probe):
    """Replaces the state by the blend of the patterns, until their shares are steady."""
    held = ~np.isnan(probe) & KEEP_KNOWN & np.isnan(probe).any()
    now = shares(probe)
    for _ in range(MAX_SWEEPS):
        x = np.where(held, probe, now @ PATTERNS)
        before, now = now, shares(x)
        if np.abs(now - before).max() < 1e-9:
            break
    return x


def predict(rows):
    return np.array([recall(probe) for probe in np.asarray(rows, dtype=float)])
