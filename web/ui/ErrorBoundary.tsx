import { Component, type ComponentChildren } from "preact";
import { LinkButton } from "./Button.tsx";

/** Keeps a fault in one picture from taking the page with it. */
export class ErrorBoundary extends Component<{ children: ComponentChildren }, { failed: boolean }> {
  override componentDidCatch(error: unknown): void {
    reportError(error);
    this.setState({ failed: true });
  }

  override render(): ComponentChildren {
    if (!this.state.failed) return this.props.children;
    return (
      <p class="card hint">
        This view cannot show the run.{" "}
        <LinkButton onClick={() => this.setState({ failed: false })}>Try again</LinkButton>
      </p>
    );
  }
}
