def memory():
    """With m = W o, the input of neuron i is m[i]."""
    return WEIGHTS, lambda i, own, m: m[i]
