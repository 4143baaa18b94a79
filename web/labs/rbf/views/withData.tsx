import type { ComponentType } from "preact";
import { type Data, useData } from "../run.ts";

/** A view that waits for the rows. */
export function withData(View: ComponentType<{ data: Data }>): ComponentType {
  return () => {
    const data = useData();
    return data ? <View data={data} /> : null;
  };
}
