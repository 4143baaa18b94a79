import type { LabEntry, Scene } from "../shell/lab.ts";

/** Words of a course that a lab's or a scene's own text may lack, by "lab" and "lab/scene". */
export const keywords: Record<string, string> = {
  rbf: "radial basis function, supervised",
  "rbf/moons": "k-means, classification, decision boundary, Gaussian",
  "rbf/xor": "exclusive or, linear separability, least squares, pseudo-inverse",
  "rbf/iris": "classification, cross-validation",
  "rbf/curve": "regression, function approximation, Gaussian",
  "rbf/digits": "k-means, classification, character recognition, OCR",
  "rbf/mackey-glass": "time series, forecasting, prediction",
  "rbf/circles": "classification, linear separability, feature space",
  "rbf/spirals": "classification, decision boundary",
  "rbf/wine": "classification, scaling, normalization, standardization",
  "rbf/arm": "regression, robotics, kinematics",
  "rbf/kernels": "activation function, Gaussian, thin plate spline",
  "rbf/gradient": "gradient descent, backpropagation, delta rule, LMS",
  "rbf/greedy": "OLS, forward selection",
  "rbf/sunspots": "time series, forecasting, prediction",
  "rbf/weather": "time series, forecasting, prediction",
  "rbf/power": "time series, forecasting, prediction",
  "rbf/control": "system identification, inverse model",
  "rbf/audio": "signal processing, equalization",
  "rbf/picture": "image processing, inpainting, interpolation",
  "rbf/video": "interpolation",
  "rbf/cover": "Cover's theorem, linear separability",
  "rbf/interpolation": "overfitting, regularization, Tikhonov, exact interpolation",
  "rbf/kernel-regression": "Nadaraya-Watson, GRNN, normalized",
  "rbf/density": "expectation maximization, EM, Gaussian mixture",
  "rbf/posterior": "Bayes, posterior",
  "rbf/few-labels": "semi-supervised",
  "rbf/mlp": "multilayer perceptron, backpropagation, extrapolation",
  "rbf/narrow": "overfitting, sigma, spread",
  "rbf/wide": "underfitting, ill-conditioned, sigma, spread",
  "rbf/bad-start": "local minimum, local minima, initialization, clustering",
  "rbf/one-per-point": "overfitting, generalization, exact interpolation",
  "rbf/dimensions": "curse of dimensionality",
  "rbf/irrelevant": "feature selection, scaling",
  "rbf/diverge": "gradient descent, divergence, step size",
  som: "self-organizing feature map, SOM, SOFM, unsupervised, competitive learning",
  "som/ring": "topology preservation, neighborhood",
  "som/by-hand": "winner takes all, best matching unit, BMU, learning rate",
  "som/penguins": "clustering, dimensionality reduction, visualization",
  "som/vowels": "phonetic typewriter, phonemes",
  "som/tour": "traveling salesman problem, TSP, elastic net, optimization",
  "som/clusters": "clustering",
  "som/saddle": "manifold, dimensionality reduction",
  "som/triangle": "Peano, space-filling curve",
  "som/line": "ordering, magnification",
  "som/batch": "k-means",
  "som/wine": "component planes, correlation, visualization",
  "som/photo": "vector quantization, VQ, codebook, image compression",
  "som/blocks": "vector quantization, VQ, codebook, image compression",
  "som/arm": "inverse kinematics",
  "som/twist": "topological defect, topographic error, neighborhood",
  "som/dead-units": "winner takes all, dead neurons",
  "som/frozen": "learning rate, schedule",
  "som/unscaled": "normalization, standardization",
  hopfield: "recurrent, feedback, energy",
  "hopfield/letters": "associative memory, content-addressable, Hebbian learning, attractor",
  "hopfield/four": "Hebbian learning, attractor, stable state, Lyapunov, asynchronous",
  "hopfield/digits": "associative memory, Hebbian learning",
  "hopfield/photographs": "associative memory, pattern completion, image",
  "hopfield/salesman": "traveling salesman problem, TSP, simulated annealing",
  "hopfield/capacity": "storage, Storkey, pseudo-inverse",
  "hopfield/four-order": "asynchronous",
  "hopfield/four-synchronous": "synchronous, limit cycle, oscillation",
  "hopfield/thresholds": "binary, bias",
  "hopfield/modern": "dense associative memory, attention, softmax, continuous",
  "hopfield/records": "content-addressable, associative memory, information retrieval",
  "hopfield/complement": "spurious states",
  "hopfield/mixture": "spurious states, local minimum, local minima",
  "hopfield/annealing": "simulated annealing, Boltzmann, stochastic",
  "hopfield/correlated": "correlated patterns, projection rule",
  "hopfield/overload": "capacity, catastrophic forgetting",
  "hopfield/cut": "fault tolerance, robustness, dilution",
  "hopfield/noise": "basin of attraction, error correction",
  "hopfield/salesman-1985": "traveling salesman problem, TSP",
  "hopfield/queens": "constraint satisfaction, n-queens",
};

/** The same for "k-means" and "kmeans", and for British and American spelling. */
function plain(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\d\s]/gu, "")
    .replace(/is(?=e|ing|ation)/g, "iz")
    .replace(/(colo|neighbo)u/g, "$1")
    .replaceAll("centre", "center")
    .replaceAll("travell", "travel");
}

export function matches(lab: LabEntry, scene: Scene, search: string): boolean {
  const { id, group, name, title, caption } = scene;
  const more = [keywords[lab.id], keywords[`${lab.id}/${id}`]];
  const text = plain([lab.name, group, name, title, caption, ...more].join(" "));
  return plain(search)
    .split(/\s+/)
    .every((word) => text.includes(word));
}
