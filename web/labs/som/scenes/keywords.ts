import type { Keywords } from "../../../pages/search.ts";

export const keywords: Keywords = {
  "*": "self-organizing feature map, SOM, SOFM, unsupervised, competitive learning",
  ring: "topology preservation, neighborhood",
  sheet: "architecture, neurons, winner, neighborhood function, topology preservation",
  "by-hand": "winner takes all, best matching unit, BMU, learning rate",
  penguins: "clustering, dimensionality reduction, visualization",
  vowels: "phonetic typewriter, phonemes",
  tour: "traveling salesman problem, TSP, elastic net, optimization",
  clusters: "clustering",
  saddle: "manifold, dimensionality reduction",
  triangle: "Peano, space-filling curve",
  line: "ordering, magnification",
  batch: "k-means",
  wine: "component planes, correlation, visualization",
  photo: "vector quantization, VQ, codebook, image compression",
  blocks: "vector quantization, VQ, codebook, image compression",
  arm: "inverse kinematics",
  twist: "topological defect, topographic error, neighborhood",
  "dead-units": "winner takes all, dead neurons",
  frozen: "learning rate, schedule",
  unscaled: "normalization, standardization",
};
