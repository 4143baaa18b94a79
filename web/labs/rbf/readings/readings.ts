import { readDependence } from "./dependence.ts";
import { readPrototypes } from "./prototypes.ts";
import type { Reading, ReadingOptions, Subject } from "./reading.ts";
import { readScores } from "./scores.ts";
import { readWorst } from "./worst.ts";

/** Links name the keys. */
export const readings: {
  key: string;
  label: string;
  read(subject: Subject, options?: ReadingOptions): Promise<Reading>;
}[] = [
  { key: "scores", label: "Scores", read: readScores },
  { key: "worst", label: "Worst rows", read: readWorst },
  { key: "prototypes", label: "Prototypes", read: readPrototypes },
  { key: "dependence", label: "Effect of each input", read: readDependence },
];
