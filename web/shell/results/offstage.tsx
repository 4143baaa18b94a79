import "./offstage.css";
import { signal } from "@preact/signals";
import { type ComponentChildren, Fragment, type JSX, render } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { type FigureProps, FigureStandIn } from "../../draw/Figure.tsx";
import type { Table } from "../../draw/Numbers.tsx";
import { OverlayContext, type Overlays } from "../../draw/overlay.tsx";
import type { Box } from "../../draw/pen.ts";
import { loadingParts } from "../../ui/Lazy.tsx";
import { until } from "../../ui/tasks.ts";
import type { Target } from "../../worker/protocol.ts";
import { SessionContext } from "../hooks.ts";
import { type Display, type Lab, type Moment, presentationOf, type Shown } from "../lab.ts";
import { StageViews } from "../parts/StageViews.tsx";
import { Session } from "../run/session.ts";

/** The room for a stage, in CSS pixels. */
export interface Room {
  width: number;
  height: number;
  /** How much of the width goes to the side cards. Without it there are none. */
  side?: number;
  /** As while a lesson's question is open. */
  answerHidden?: boolean;
}

export interface PlacedFigure {
  figure: FigureProps<unknown>;
  /** Within the room, with its legend. */
  box: Box;
  /** Whether it is on a side card. */
  aside: boolean;
}

const mostDrawings = 4;

const unanswered: Overlays = { Overlay: () => null, Item: Fragment, answerHidden: signal(true) };

/** Lets the page render. Unlike a timer or a frame, a message is not held back in a hidden tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

/** Effects, such as the start of an experiment, have run by then. */
const afterEffects = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 120));

function Guard(props: { onError(error: Error): void; children: ComponentChildren }): JSX.Element {
  const [error] = useErrorBoundary(props.onError);
  return <>{!error && props.children}</>;
}

/**
 * A lab's own views out of sight. Figures are laid out but not drawn, so that a file, a video, a
 * report or a handout can draw them at any size.
 */
export class Offstage {
  readonly session: Session;
  readonly #signal: AbortSignal;
  readonly #host = Object.assign(document.createElement("div"), {
    className: "offstage",
    inert: true,
  });
  readonly #figures = new WeakMap<Element, FigureProps<unknown>>();
  #failure: Error | undefined;

  /**
   * Gives `work` a stage for as long as it takes: on a session that is there, or on a new one of a
   * lab, which leaves the page's run alone. Once `signal` is aborted, every wait rejects.
   */
  static async use<T>(
    source: Lab | Session,
    signal: AbortSignal,
    work: (stage: Offstage) => Promise<T>,
  ): Promise<T> {
    const stage = new Offstage(source instanceof Session ? source : new Session(source), signal);
    try {
      return await work(stage);
    } finally {
      render(null, stage.#host);
      stage.#host.remove();
      if (stage.session !== source) stage.session.close();
    }
  }

  private constructor(session: Session, signal: AbortSignal) {
    this.session = session;
    this.#signal = signal;
    document.body.append(this.#host);
  }

  get shown(): Shown {
    return this.session.runner.shown.peek() as Shown;
  }

  readonly #StandIn = (props: FigureProps<unknown>): JSX.Element => (
    <figure
      class="figure"
      style={props.height ? { flex: `0 1 ${props.height + (props.legend ? 22 : 0)}px` } : undefined}
      ref={(element) => {
        if (element) this.#figures.set(element, props);
      }}
    />
  );

  async open(moment: Moment, room: Room, target: Target = moment.step): Promise<void> {
    render(null, this.#host);
    if (!(await this.#unlessStopped(this.session.open(moment, false, target))))
      throw new Error("The run was stopped.");
    await this.layOut(room);
  }

  /** Shows the session's run as its page would: in the first view, or on the workbench's stage. */
  async layOut(room: Room): Promise<void> {
    const { session } = this;
    this.#failure = undefined;
    const { scene } = this.shown;
    const { firstView } = session.lab;
    const Stage =
      session.display.peek().simple && firstView?.scene === scene.id ? firstView.Stage : StageViews;
    const { Side } = presentationOf(session.lab, scene);
    const fail = (error: Error): void => {
      this.#failure = error;
    };
    Object.assign(this.#host.style, { width: `${room.width}px`, height: `${room.height}px` });
    render(
      <SessionContext.Provider value={session}>
        <FigureStandIn.Provider value={this.#StandIn}>
          <OverlayContext.Provider value={room.answerHidden ? unanswered : null}>
            <Guard onError={fail}>
              <div class="stage">
                <div class="pane">
                  <Stage />
                </div>
              </div>
              {room.side && (
                <aside style={{ width: `${room.side}px` }}>
                  <Side />
                </aside>
              )}
            </Guard>
          </OverlayContext.Provider>
        </FigureStandIn.Provider>
      </SessionContext.Provider>,
      this.#host,
    );
    await this.#settle(afterEffects);
  }

  async seek(step: number): Promise<void> {
    this.session.seek(step);
    await this.#settle(nextTask);
  }

  async display(display: Display): Promise<void> {
    this.session.display.value = display;
    await this.#settle(afterEffects);
  }

  /** A figure may ask the engine for what fits its size as it is drawn, so it draws until none does. */
  async draw<T>(drawing: () => T): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const drawn = drawing();
      // A quick answer may come and go before the next task.
      let asked = false;
      const stop = this.session.runner.working.subscribe((working) => {
        asked ||= working;
      });
      await nextTask().finally(stop);
      if (!asked || attempt === mostDrawings) return drawn;
      await this.#settle(nextTask);
    }
  }

  /** The figure of a name, also where the room is too small to show it. */
  figure(name: string): FigureProps<unknown> | undefined {
    const all = Array.from(this.#host.querySelectorAll(".figure"), (element) =>
      this.#figures.get(element),
    );
    return all.find((figure) => figure?.name === name);
  }

  /** The figures in the order of the page. */
  figures(): PlacedFigure[] {
    const origin = this.#host.getBoundingClientRect();
    return [...this.#host.querySelectorAll(".figure")].flatMap((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const figure = this.#figures.get(element);
      const box = { x: x - origin.x, y: y - origin.y, width, height };
      return figure && width * height > 0 ? { figure, box, aside: !!element.closest("aside") } : [];
    });
  }

  /** The stage's tables of numbers, as it words them. */
  tables(): (Table & { name: string })[] {
    return Array.from(this.#host.querySelectorAll<HTMLTableElement>(".stage table"), (table) => {
      const rows = Array.from(table.rows, ({ cells }) =>
        Array.from(cells, (cell) => cell.textContent),
      );
      const name = table.closest("[aria-label]")?.getAttribute("aria-label") ?? "";
      return { name, columns: table.tHead ? (rows.shift() ?? []) : [], rows };
    });
  }

  #unlessStopped(work: Promise<unknown>): Promise<unknown> {
    const stop = this.#signal;
    return new Promise((resolve, reject) => {
      const stopped = (): void => reject(stop.reason);
      stop.throwIfAborted();
      stop.addEventListener("abort", stopped);
      work.then(resolve, reject).finally(() => stop.removeEventListener("abort", stopped));
    });
  }

  /** A view that arrives may bring components that ask for more, so it waits until a pause brings none. */
  async #settle(pause: () => Promise<unknown>): Promise<void> {
    const { runner, jobs } = this.session;
    const quiet = (): boolean => !runner.working.value && jobs.value + loadingParts.value === 0;
    do {
      await this.#unlessStopped(until(quiet));
      await pause();
    } while (!quiet());
    if (this.#failure) throw this.#failure;
  }
}
