import { indices } from "../../../data/arrays.ts";
import { named, say } from "../../../draw/Formula.tsx";
import type { QuestionKind, QuestionKinds } from "../../../lessons/types.ts";
import { coordinates, fixed, number } from "../../../ui/format.ts";
import { rowOf, viewsOf } from "../../../worker/protocol.ts";
import type { Flow, RbfFrame } from "../run.ts";

const mostCenters = 200;
const mostClasses = 6;
const dataView = { name: "data" };

const center: QuestionKind = {
  name: "Which center takes this point?",
  async generate(peek, { step }) {
    const next = await peek<RbfFrame>({ views: [dataView] });
    const { frame, recipe } = next;
    const { event, plane } = frame;
    if (frame.step === step || event.kind !== "assign" || plane.rows > mostCenters) return null;
    const [data] = viewsOf("rbf", "data", next);
    const drawn = data.rows.indexOf(event.rows[0]);
    if (drawn < 0 || data.series) return null;
    const point = rowOf(data.plane, drawn);
    const [right, squares] = [event.winners[0], rowOf(event.squaredDistances, 0)];
    const scaled = recipe.params.scaling === "none" ? "" : " in scaled columns";
    return {
      ask: `Which center takes the point at ${coordinates(point)}? Point at it.`,
      subject: { label: "this point", point },
      options: indices(plane.rows).map((j) => ({
        label: `Center ${j + 1}`,
        detail: `at ${coordinates(rowOf(plane, j))}`,
        item: j,
      })),
      right,
      reason(guess) {
        const why = say`${named("focus", `Center ${right + 1}`)} takes it: its squared distance${scaled}, ${number(squares[right])}, is the smallest.`;
        if (guess === null) return why;
        return squares[guess] === squares[right]
          ? say`${why} Center ${guess + 1} is as near, and a tie goes to the first.`
          : say`${why} That of center ${guess + 1} is ${number(squares[guess])}.`;
      },
    };
  },
};

/** Places halfway between centers. A row would show its class by its color. */
function placesBetween({ centers }: RbfFrame): number[][] {
  return indices(Math.min(centers.rows, 40)).map((j) => {
    const [from, to] = [rowOf(centers, j), rowOf(centers, (j + 1) % centers.rows)];
    return Array.from(from, (value, k) => Number(((value + to[k]) / 2).toPrecision(3)));
  });
}

const classHere: QuestionKind = {
  name: "Which class here?",
  async generate(peek, { step }) {
    const next = await peek<RbfFrame>({ views: [dataView] });
    const { frame } = next;
    const [{ classes, names }] = viewsOf("rbf", "data", next);
    const solved = frame.step > step && ["solve", "average"].includes(frame.event.kind);
    if (!solved || names.length !== 2 || classes.length < 2 || classes.length > mostClasses)
      return null;
    const places = placesBetween(frame);
    const followed = await peek({ views: places.map((input) => ({ name: "flow", input })) });
    const flows = viewsOf("rbf", "flow", followed) as Required<Flow>[];
    // Neither the plainest of them nor a toss-up.
    const dullness = ({ outputs, answer }: Required<Flow>): number =>
      Math.abs(outputs[answer] - 0.8);
    const [{ input, outputs, answer }] = flows.toSorted((a, b) => dullness(a) - dullness(b));
    const output = (k: number): string => `${fixed(outputs[k])} for ${classes[k]}`;
    return {
      ask: `Once the weights are solved, which class will the network give at ${coordinates(input)}?`,
      subject: { label: "here", point: input },
      options: classes.map((label, paint) => ({ label, paint })),
      right: answer,
      reason: () =>
        say`The outputs there are ${indices(classes.length).map(output).join(", ")}. The largest decides: ${named("output", classes[answer])}.`,
    };
  },
};

export const questions: QuestionKinds = { center, class: classHere };
