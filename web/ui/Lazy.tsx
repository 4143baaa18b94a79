import type { ComponentType, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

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
      load().then(arrive, () => setFailed(true));
    }, []);
    return Loaded ? <Loaded {...props} /> : <Fallback failed={failed === true} />;
  } as Module[Name];
}
