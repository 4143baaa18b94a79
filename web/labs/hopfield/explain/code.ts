import type { Listing, Shown } from "../../../shell/lab.ts";
import { isGray, isTour, type MemoryShown } from "../run.ts";

const storage: Record<string, Listing | undefined> = {
  hebb: "hopfield/textbook.hpp#store_hebb",
  storkey: "hopfield/textbook.hpp#store_storkey",
  pseudoinverse: "hopfield/textbook.hpp#projection_weights",
};

export function code(shown: Shown): Listing[] {
  const { rule, interaction, update, method } = shown.recipe.params;
  if (isTour(shown))
    return [
      method === "classic" ? "tsp/network.cpp#Classic::update" : "tsp/network.cpp#Annealed::update",
    ];
  if (isGray(shown)) return ["hopfield/modern.cpp#update_modern", "hopfield/modern.cpp#attend"];
  const { phase, temperature, event } = (shown as MemoryShown).frame;
  const warm: Listing[] = temperature > 0 ? ["hopfield/textbook.hpp#chance_on"] : [];
  if (rule === "dense") {
    const energy: Listing =
      interaction === "polynomial"
        ? "hopfield/textbook.hpp#power_energy"
        : "hopfield/textbook.hpp#exponential_energy";
    return phase === "storage" ? [energy] : [...warm, "hopfield/textbook.hpp#update_dense", energy];
  }
  const store = storage[String(rule)];
  if (store && phase === "storage") return [store];
  const together = update === "synchronous" && event.kind !== "neuron";
  const step: Listing = together
    ? "hopfield/textbook.hpp#update_all"
    : "hopfield/textbook.hpp#update";
  return [...warm, step, "hopfield/textbook.hpp#field", "hopfield/textbook.hpp#energy"];
}
