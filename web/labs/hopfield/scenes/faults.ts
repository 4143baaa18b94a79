import type { Scene } from "../../../shell/lab.ts";
import { AccuracySide } from "./memories.ts";
import { memory } from "./recipe.ts";

const group = "wrong";
const warming = [
  { title: "Recall", keys: [{ key: "temperature", max: 1 }, "warmSweeps"] },
  { title: "Network", keys: ["rule"] },
];

export const faults: Scene[] = [
  {
    id: "complement",
    name: "Complement",
    group,
    title: "Every memory has a negative",
    caption:
      "Flipping every neuron leaves the energy as it was, so each complement is stored too. With most of the probe flipped, that is where recall ends.",
    recipe: memory({ set: "letters-actx" }, { noise: 0.72, update: "random" }),
  },
  {
    id: "mixture",
    name: "Mixture",
    group,
    title: "A memory that nobody stored",
    caption:
      "The majority vote of three patterns is a valley of its own. A probe near it ends there, and not in any letter.",
    recipe: memory({ set: "letters-mixable" }, { start: "mixture", noise: 0.1, update: "random" }),
    controls: warming,
  },
  {
    id: "annealing",
    name: "Annealing",
    group,
    title: "Warmth shakes a mixture loose",
    caption:
      "The same start, at a temperature. Neurons sometimes go uphill, the shallow mixture melts, and cooling leaves a stored letter.",
    recipe: memory(
      { set: "letters-mixable" },
      {
        start: "mixture",
        noise: 0.1,
        update: "random",
        temperature: 0.6,
        cooling: 0.5,
        warmSweeps: 30,
      },
    ),
    controls: warming,
  },
  {
    id: "correlated",
    name: "Look-alikes",
    group,
    title: "Hebb's rule loses look-alikes",
    caption:
      "Ten digits share so much ink that crosstalk drowns the signal, and none is stable. Choose the pseudo-inverse rule, and all ten are.",
    recipe: memory(
      { set: "ten-digits" },
      { binarize: "midpoint", cue: 2, noise: 0.1, update: "random" },
    ),
    Side: AccuracySide,
    credits: ["digits"],
  },
  {
    id: "overload",
    name: "One too many",
    group,
    title: "One pattern too many",
    caption:
      "Watch the labels as the letters go in. Four are stable; the fifth makes older ones unstable, and even a clean probe falls apart.",
    recipe: memory({ set: "letters-overload" }, { update: "random" }),
    display: { side: "crosstalk" },
    pace: { storage: 7, recall: 9 },
  },
  {
    id: "cut",
    name: "Cut wires",
    group,
    title: "Memory survives cut connections",
    caption:
      "Each memory is spread over all the weights. With 60% of them cut the letter still returns exactly; at 95% some neurons stay wrong.",
    recipe: memory({ set: "letters-actx" }, { cut: 0.6, noise: 0.15, update: "random" }),
    controls: [
      { title: "Network", keys: ["cut", "rule"] },
      { title: "Probe", keys: ["noise"] },
    ],
  },
];
