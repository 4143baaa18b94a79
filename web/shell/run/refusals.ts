import type { Description, PageRecipe } from "../../worker/protocol.ts";

/** "initialWeights" as "initial weights". */
export const spaced = (key: string): string =>
  key.replace(/(?<=[a-z])[A-Z\d]/g, (letter) => ` ${letter.toLowerCase()}`);

/** The engine names a recipe's keys. The page calls a setting by its control's label, and data in words. */
export function inPageWords(
  message: string,
  recipe?: PageRecipe,
  description?: Description | null,
): string {
  const network = description?.networks[recipe?.network ?? ""];
  const specs = {
    params: network?.params,
    data: network?.generators[recipe?.data.generator ?? ""],
  };
  const worded = message.replace(
    /\b(params|data)\.([a-z]\w*)/g,
    (_, part: keyof typeof specs, key: string) => {
      const label = specs[part]?.find((spec) => spec.key === key)?.label;
      return label
        ? `“${label}”`
        : part === "data"
          ? `the table of ${spaced(key)}`
          : `“${spaced(key)}”`;
    },
  );
  return worded.replace(/^the /, "The ").replace(/^“(.*?)”/, "$1");
}
