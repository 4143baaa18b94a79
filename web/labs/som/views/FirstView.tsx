import type { JSX } from "preact";
import { Prose } from "../../../draw/Formula.tsx";
import { useShown } from "../../../shell/hooks.ts";
import type { FirstView } from "../../../shell/lab.ts";
import { ControlList } from "../../../shell/parts/Controls.tsx";
import { plainSentence } from "../explain/plain.ts";
import { sheet } from "../scenes/basics.ts";
import { ShapeChoice } from "./ShapeChoice.tsx";
import { NetworkView } from "./Stage.tsx";

function Controls(): JSX.Element {
  return (
    <>
      <ShapeChoice />
      <ControlList
        keys={[
          { key: "rate", label: "Pull", plain: true },
          { key: "radius", label: "Reach", min: 0, max: 8, plain: true },
        ]}
      />
    </>
  );
}

function Sentence(): JSX.Element {
  return <Prose words={plainSentence(useShown())} />;
}

export const firstView: FirstView = {
  scene: sheet.id,
  still: 2000,
  Controls,
  Stage: NetworkView,
  Sentence,
};
