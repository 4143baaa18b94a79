import { tex } from "../draw/tex.ts";
import type { Lesson } from "../lessons/types.ts";

/** The three networks, each on handwritten digits and then on a task that two of them share. */
export const lesson: Lesson = {
  version: 1,
  title: "The three compared",
  summary:
    "The same digits and the same tour in each: what it is given, what it keeps, and when to choose it.",
  stops: [
    {
      title: "RBF: learn from answers",
      text: "All three networks will now meet handwritten digits. The RBF network is given each picture with its label.\n\nIt keeps prototypes, and weights that turn nearness to them into an answer. A picture passes through once, from input to output. Choose it to predict a number or a class.",
      lab: "rbf",
      scene: "digits",
      at: "end",
    },
    {
      title: "Kohonen: find the order",
      text: "The Kohonen map is given the same pictures and no labels.\n\nIt keeps prototypes too, but tied to a lattice, and they compete: the answer is the place of the nearest. Choose it to see what groups there are, and which resemble which.",
      lab: "som",
      scene: "digits",
      at: "end",
    },
    {
      title: "Hopfield: remember",
      text: "The Hopfield network is given a few pictures to keep, exactly. No unit is a prototype: each memory is spread over all the weights.\n\nIts answer takes time, as outputs feed back until they rest. Choose it to complete or repair a pattern.",
      lab: "hopfield",
      scene: "digits",
      at: 15,
      question: { kind: "flip" },
    },
    {
      title: "Two of them compete by distance",
      text: "The RBF network's k-means stage and the Kohonen map ask the same question: which prototype is nearest? With no neighborhood, as here, a map is k-means, taken one input at a time.\n\nThat is why a map can place an RBF network's centers.",
      formula: tex`c = \arg\min_j \|x - w_j\|`,
      lab: "som",
      scene: "clusters",
      change: {
        params: {
          rows: 1,
          columns: 4,
          lattice: "rectangular",
          start: "sample",
          radius: 0,
          finalRadius: 0,
        },
      },
      at: 40,
      question: { kind: "winner" },
    },
    {
      title: "One tour, by neighborhood",
      text: "A ring of Kohonen units is pulled out to the cities. Nothing measures the tour's length. It comes out short because neighbors on the ring stay close.",
      lab: "som",
      scene: "tour",
      change: { seed: 4, data: { count: 14 } },
      at: "end",
      controls: ["data.count"],
    },
    {
      title: "The same tour, by energy",
      text: "The Hopfield network learns nothing here. The tour's length is written into its weights, and its state runs downhill.",
      lab: "hopfield",
      scene: "salesman",
      change: { seed: 4, data: { count: 14 } },
      at: "end",
      question: {
        ask: "Which network would you take to forecast a price, to group customers, and to restore a smudged code?",
        answer:
          "RBF for the price, which has targets. Kohonen for the customers, who have none. Hopfield for the code, if few codes are valid.",
      },
    },
  ],
};
