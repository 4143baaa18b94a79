import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { useController } from "./awaited.ts";
import { Button } from "./Button.tsx";
import { asTask } from "./tasks.ts";

export function ErrorText({ error }: { error?: Error }): JSX.Element | null {
  return error ? (
    <p class="fault" role="alert">
      {error.message}
    </p>
  ) : null;
}

interface ActionProps {
  /** The signal is aborted when the button goes, as when its dialog is closed. */
  run(signal: AbortSignal): Promise<unknown>;
  primary?: boolean;
  disabled?: boolean;
  /** Its name, where the words on it are not enough. */
  label?: string;
  children: ComponentChildren;
}

/** A button for work that takes a while and may be refused. It shows the reason beside itself. */
export function Action({ run, primary, disabled, label, children }: ActionProps): JSX.Element {
  const [state, setState] = useState<{ busy?: boolean; error?: Error }>({});
  const controller = useController([]);
  const press = async (): Promise<void> => {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await asTask("Working", controller, run);
      setState({});
    } catch (error) {
      setState({ error: error as Error });
    }
  };
  return (
    <>
      <Button
        primary={primary}
        aria-label={label}
        aria-disabled={state.busy}
        disabled={disabled}
        onClick={press}
      >
        {children}
      </Button>
      <ErrorText error={state.error} />
    </>
  );
}
