import { transferHandlers } from "comlink";
import { TrefoilError } from "./protocol.ts";

/** Comlink keeps only an error's message. This keeps a refusal's code and field as well. */
export function carryRefusals(): void {
  const standard = transferHandlers.get("throw");
  if (!standard) return;
  transferHandlers.set("throw", {
    canHandle: standard.canHandle,
    serialize(thrown) {
      const { value } = thrown as { value: unknown };
      if (!(value instanceof TrefoilError)) return standard.serialize(thrown);
      return [{ refusal: [value.code, value.field, value.message] }, []];
    },
    deserialize(sent) {
      const { refusal } = sent as { refusal?: [string, string, string] };
      if (refusal) throw new TrefoilError(...refusal);
      return standard.deserialize(sent);
    },
  });
}
