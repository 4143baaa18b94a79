import { expose, transfer } from "comlink";
import { TrefoilError } from "../../../wasm/library/error.ts";
import { readTable } from "../../../wasm/library/table/read.ts";
import { type Choice, ChoiceError, checkFileSize } from "../../../wasm/library/table/refusals.ts";
import { readText } from "../../../wasm/library/table/text.ts";
import type { ReadOptions, Table } from "../../../wasm/library/table/types.ts";
import type { Learned } from "../../shell/results/io.ts";
import { isReport, recipeInReport } from "../../shell/results/report-file.ts";
import { type Coded, codeTable } from "../parse/coding.ts";
import { codeNewRows, type NewRows } from "../parse/new-rows.ts";
import { type RecipeFile, readRecipe } from "../parse/recipe.ts";
import { type Needs, type Plan, type Profile, profile } from "../parse/roles.ts";
import { type Cities, isTsplib, readTsplib } from "../parse/tsplib.ts";

/** What the page shows of a table. The table itself stays in the worker. */
export interface Preview extends Pick<Table, "notices" | "header" | "sheets"> {
  columns: Profile[];
  rows: number;
}

export type Contents =
  | { kind: "table"; preview: Preview }
  | { kind: "cities"; cities: Cities }
  | ({ kind: "recipe" } & RecipeFile);

/** A refusal crosses as a value, since a thrown error would keep only its message. */
export type Answer =
  { value: unknown } | { code: string; field: string; message: string; choices?: Choice[] };

let table: Table;

const reading = {
  async read(file: File, options: ReadOptions): Promise<Contents> {
    checkFileSize(file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const start = readText(bytes.subarray(0, 2000), "utf-8");
    if (isReport(start))
      return { kind: "recipe", ...readRecipe(recipeInReport(readText(bytes, "utf-8"))) };
    if (/\.json$/i.test(file.name) || /^\s*\{\s*"/.test(start)) {
      return { kind: "recipe", ...readRecipe(readText(bytes, options.encoding)) };
    }
    if (isTsplib(start)) return { kind: "cities", cities: readTsplib(readText(bytes, "utf-8")) };
    const onProgress = (progress: number): void => postMessage({ progress });
    table = await readTable(bytes, file.name, { ...options, onProgress });
    const { columns, rowNumbers, ...rest } = table;
    return {
      kind: "table",
      preview: { ...rest, columns: columns.map(profile), rows: rowNumbers.length },
    };
  },
  code: (plan: Plan, needs: Needs): Coded => codeTable(table, plan, needs),
  newRows: (learned: Learned): NewRows => codeNewRows(table, learned),
};

export type Reading = typeof reading;

async function call(method: keyof Reading, parameters: unknown[]): Promise<Answer> {
  try {
    const value = await Reflect.apply(reading[method], reading, parameters);
    return transfer({ value }, value.inputs ? [value.inputs.values.buffer] : []);
  } catch (error) {
    if (!(error instanceof TrefoilError)) throw error;
    const { code, field, message } = error;
    return {
      code,
      field,
      message,
      choices: error instanceof ChoiceError ? error.choices : undefined,
    };
  }
}

export type Call = typeof call;

expose(call);
