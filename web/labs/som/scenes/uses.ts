import { type Scene, worded } from "../../../shell/lab.ts";
import { counted } from "../../../ui/format.ts";
import type { Values } from "../../../worker/protocol.ts";
import { learning, mapOf, squareControls, squareMap, unitsPerSide } from "./recipe.ts";

export const penguins: Scene = {
  id: "penguins",
  name: "Penguins",
  group: "data",
  title: "A map of penguins finds their species",
  caption:
    "The map sees four measurements of each bird and never its species. Yet each species comes to hold a region of its own.",
  recipe: mapOf(
    { set: "penguins" },
    { rows: 8, columns: 12, lattice: "hexagonal", start: "random", epochs: 20, finalRadius: 0.8 },
  ),
  display: { lattice: "labels" },
  credits: ["penguins"],
};

export const vowels: Scene = {
  id: "vowels",
  name: "Vowels",
  group: "uses",
  title: "Speech: a map of ten vowels",
  caption:
    "From two resonances of the voice, vowels that sound alike become neighbors (iy as in heed, aa as in hod). The map names about 7 in 10 vowels of speakers it never heard.",
  recipe: mapOf(
    { set: "vowels" },
    { rows: 12, columns: 18, lattice: "hexagonal", start: "random", epochs: 20, finalRadius: 0.8 },
  ),
  display: { stage: "map", lattice: "labels" },
  credits: ["vowels"],
};

export const tour: Scene = {
  id: "tour",
  name: "Tour",
  group: "uses",
  ...worded(mapOf({ generator: "cities", count: 50 }, {}), ({ data }) => ({
    title: "A ring finds a short tour",
    caption: `A closed chain is pulled out to ${data.count} synthetic cities. Neighbors stay close, so the order of the cities around it is a short tour.`,
  })),
  display: { lattice: "planes" },
  controls: [
    { title: "Cities", keys: ["data.count"] },
    {
      title: "Ring",
      keys: [
        { key: "columns", label: "Units", min: 10, max: 400 },
        { key: "radius", min: 0, max: 50 },
        "epochs",
      ],
    },
  ],
};

const unitsOf = ({ rows, columns }: Values): number => Number(rows) * Number(columns);
const sideOf = ({ blockSize = 1 }: Values): number => Number(blockSize);
const bitsOf = (params: Values): string => counted(Math.ceil(Math.log2(unitsOf(params))), "bit");

const pictureControls = [
  { title: "Codebook", keys: [{ ...unitsPerSide, min: 1, max: 16 }, "blockSize"] },
  { title: "Learning", keys: ["rate", "radius"] },
];

export const uses: Scene[] = [
  {
    id: "wine",
    name: "Wine",
    group: "data",
    title: "Thirteen measurements of wine, side by side",
    caption:
      "Each plane shows one column over the same lattice. Planes that look alike, as phenols and flavanoids do, are columns that rise and fall together.",
    recipe: mapOf(
      { set: "wine" },
      squareMap(8, { lattice: "hexagonal", epochs: 30, finalRadius: 0.8 }),
    ),
    display: { stage: "map", lattice: "planes" },
    controls: squareControls,
    credits: ["wine"],
  },
  {
    id: "digits",
    name: "Digits",
    group: "data",
    title: "A map of handwritten digits",
    caption:
      "A unit's 64 weights make a picture. Noise turns into digits, and each digit shades into those that resemble it.",
    recipe: mapOf(
      { set: "digits" },
      {
        rows: 10,
        columns: 16,
        start: "random",
        scaling: "none",
        epochs: 8,
        radius: 6,
        finalRadius: 0.6,
      },
    ),
    display: { stage: "map", lattice: "weights" },
    credits: ["digits"],
  },
  {
    id: "photo",
    name: "Palette",
    group: "uses",
    ...worded(mapOf({ set: "cat" }, squareMap(4, { epochs: 1, rate: 0.1 })), ({ params }) => ({
      title: `Vector coding: a photograph in ${counted(unitsOf(params), sideOf(params) === 1 ? "color" : "tile")}`,
      caption: `The units are a palette, and each ${sideOf(params) === 1 ? "pixel" : "block"} is stored as the number of its winner: ${bitsOf(params)} in place of ${24 * sideOf(params) ** 2}.`,
    })),
    display: { lattice: "weights" },
    controls: pictureControls,
    credits: ["cat"],
  },
  {
    id: "blocks",
    name: "Blocks",
    group: "uses",
    ...worded(mapOf({ set: "cat" }, squareMap(8, { blockSize: 4, epochs: 5 })), ({ params }) => ({
      title: `Vector coding: a photograph in ${sideOf(params)} × ${sideOf(params)} blocks`,
      caption: `Each unit is a small tile. Its number, in ${bitsOf(params)}, stands for ${counted(sideOf(params) ** 2, "pixel")} of 24 bits each. The tiles themselves must be stored too.`,
    })),
    display: { lattice: "weights" },
    controls: pictureControls,
    credits: ["cat"],
  },
  {
    id: "arm",
    name: "Robot arm",
    group: "uses",
    title: "Robotics: an arm learns to reach",
    caption:
      "The map learns where random, simulated poses put the hand. Then point anywhere: the unit nearest the target supplies the angles, and its neighbors refine them.",
    recipe: mapOf({ generator: "arm" }, squareMap(14, { epochs: 6, finalRadius: 0.7 })),
    display: { lattice: "planes" },
    controls: squareControls,
  },
  {
    id: "textures",
    name: "Textures",
    group: "uses",
    ...worded(
      mapOf({ set: "mosaic" }, squareMap(6, { features: "texture", epochs: 1, clusters: 3 })),
      ({ params }) => ({
        title: "Texture segmentation: brick, grass and gravel",
        caption: `Each pixel is described by how rough its surroundings are, across and down. With no labels, sorting the units into ${counted(Number(params.clusters ?? 3), "cluster")} recovers most of the mosaic.`,
      }),
    ),
    display: { lattice: "clusters" },
    unlisted: [],
    controls: [
      { title: "Segments", keys: ["window", "clusters", { ...unitsPerSide, max: 16 }] },
      { ...learning, keys: ["rate"] },
    ],
    credits: ["brick", "grass", "gravel"],
  },
];
