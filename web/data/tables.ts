/** The built-in tables. Links name them, so their contents never change. */
const files = {
  iris: () => import("./tables/iris.json?raw"),
  wine: () => import("./tables/wine.json?raw"),
  digits: () => import("./tables/digits.json?raw"),
  penguins: () => import("./tables/penguins.json?raw"),
  "seattle-weather": () => import("./tables/seattle-weather.json?raw"),
  sunspots: () => import("./tables/sunspots.json?raw"),
  vowels: () => import("./tables/vowels.json?raw"),
};

export type TableName = keyof typeof files;

export interface BuiltInTable {
  columns: string[];
  /** The named columns of each row, with null for a blank. */
  numbers(columns: string[]): (number | null)[][];
  /** One column as text, with "" for a blank. */
  texts(column: string): string[];
}

export async function loadTable(name: TableName): Promise<BuiltInTable> {
  const { columns, rows }: { columns: string[]; rows: (number | string | null)[][] } = JSON.parse(
    (await files[name]()).default,
  );
  return {
    columns,
    numbers(names) {
      const places = names.map((column) => columns.indexOf(column));
      return rows.map((row) => places.map((place) => row[place] as number | null));
    },
    texts: (column) => rows.map((row) => String(row[columns.indexOf(column)] ?? "")),
  };
}

/** A table as a recipe's data: one column is the label, some only describe, and the others are the inputs. */
export async function labelled(name: TableName, label: string, describing: string[] = []) {
  const table = await loadTable(name);
  const names = table.columns.filter((column) => column !== label && !describing.includes(column));
  const columns = table.columns.map((column) => {
    if (names.includes(column)) return { name: column, kind: "number", role: "input" };
    return { name: column, kind: "text", role: column === label ? "label" : "describes" };
  });
  const identity = {
    columns,
    inputNames: names,
    describing: describing.map((column) => ({
      name: column,
      kind: "text",
      values: table.texts(column).map((text) => text || null),
    })),
    leftOutRows: [],
    shape: name === "digits" ? [8, 8] : undefined,
  };
  return { inputs: table.numbers(names), labels: table.texts(label), names, table: identity };
}
