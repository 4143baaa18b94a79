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
  /**
   * The signal is aborted by Stop, and when the button goes, as when its dialog is closed. Work that
   * tells its `progress`, from 0 to 1 or as NaN, gets a bar with Stop beside it.
   */
  run(signal: AbortSignal, progress: (share: number) => void): Promise<unknown>;
  primary?: boolean;
  disabled?: boolean;
  /** Its name, where the words on it are not enough. */
  label?: string;
  children: ComponentChildren;
}

/** A button for work that takes a while and may be refused. It shows the reason beside itself. */
export function Action({ run, primary, disabled, label, children }: ActionProps): JSX.Element {
  const [state, setState] = useState<{ busy?: AbortController; share?: number; error?: Error }>({});
  const mounted = useController([]).signal;
  const press = async (): Promise<void> => {
    if (state.busy) return;
    const busy = new AbortController();
    mounted.onabort = () => busy.abort();
    setState({ busy });
    try {
      await asTask("Working", busy, (signal) => run(signal, (share) => setState({ busy, share })));
      setState({});
    } catch (error) {
      setState(busy.signal.aborted ? {} : { error: error as Error });
    }
  };
  return (
    <>
      <Button
        primary={primary}
        aria-label={label}
        aria-disabled={state.busy && true}
        disabled={disabled}
        onClick={press}
      >
        {children}
      </Button>
      {state.share !== undefined && (
        <div class="row under-way">
          <progress aria-label={label} {...(state.share >= 0 && { value: state.share })} />
          <Button onClick={() => state.busy?.abort()}>Stop</Button>
        </div>
      )}
      <ErrorText error={state.error} />
    </>
  );
}
