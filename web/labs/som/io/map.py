def predict(rows):
    """The winner of each row: the unit nearest to it in scaled units. NaN is a blank cell.

    Units count from 1, row by row of the lattice.
    """
    distances = lambda x: np.nansum(((x - WEIGHTS) * FACTOR) ** 2, axis=1)
    return np.array([distances(x).argmin() + 1 for x in np.asarray(rows, dtype=float)])
