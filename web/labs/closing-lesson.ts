import type { Lesson } from "../shell/lesson.ts";

export const lesson: Lesson = {
  version: 1,
  title: "The three compared",
  summary: "What each network is given, what it keeps, and which to choose.",
  stops: [
    {
      title: "No answers: a Kohonen map",
      text: "A Kohonen map is given the measurements of each penguin and never its species. It keeps prototypes on a lattice, and answers with the place of the nearest.\n\nChoose it to see what groups there are.",
      lab: "som",
      scene: "penguins",
      at: "end",
    },
  ],
};
