import { signal } from "@preact/signals";
import type { ComponentType, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** How many components are waiting for their code. */
export const loadingParts = signal(0);

function LoadFailure({ failed }: { failed: boolean }): JSX.Element | null {
  if (!failed) return null;
  return (
    <p class="notice" role="alert">
      This part could not be loaded. Check the connection and reload.
    </p>
  );
}

/** A module's component, whose code is fetched when it is first shown. Until then it is `Fallback`. */
export function lazy<Module, Name extends keyof Module>(
  load: () => Promise<Module>,
  name: Name,
  Fallback = LoadFailure,
): Module[Name] {
  let Loaded: ComponentType | undefined;
  return function Lazy(props: object): JSX.Element {
    const [failed, setFailed] = useState<boolean | null>(null);
    useLayoutEffect(() => {
      if (Loaded) return;
      const arrive = (module: Module): void => {
        Loaded = module[name] as ComponentType;
        setFailed(false);
      };
      loadingParts.value++;
      load()
        .then(arrive, () => setFailed(true))
        .finally(() => loadingParts.value--);
    }, []);
    return Loaded ? <Loaded {...props} /> : <Fallback failed={failed === true} />;
  } as Module[Name];
}
