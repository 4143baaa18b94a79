import { computed, signal } from "@preact/signals";
import {
  type Edit,
  type PageRecipe,
  type Target,
  TrefoilError,
  type Values,
} from "../../worker/protocol.ts";
import type { Display, Lab, Moment, Setup } from "../lab.ts";
import { samePoint } from "./pace.ts";
import { Playback } from "./playback.ts";
import { inPageWords } from "./refusals.ts";
import { Runner } from "./runner.ts";
import { type Gesture, UndoHistory } from "./undo.ts";

export type StepSize = "event" | "round" | "phase";

/** Keys of `params` and `data` are laid over the recipe's; undefined removes one. */
export interface Change {
  params?: Values;
  data?: Values;
  seed?: number;
  edits?: readonly Edit[];
  /** Display settings that are part of what a person makes, such as a sketch. */
  display?: Display;
}

export interface ChangeOptions {
  /** Where to land; by default the same point of the run. */
  to?: Target;
  /** Keeps the values that were chosen automatically, as a drag should. */
  keepChosen?: boolean;
  /** What to tell the person once it is on screen. */
  notice?: string;
  gesture?: Gesture;
}

/** An edit without its step. */
export interface EditAction {
  kind: string;
  [detail: string]: unknown;
}

const editsDropped =
  "Your edits do not fit these settings and were left out. Undo brings them back.";

/** The step of an edit that is made once the run has ended. It stays at the end of any other run. */
const afterTheEnd = 1e15;

function merged(base: Values, over: Values = {}): Values {
  return Object.fromEntries(
    Object.entries({ ...base, ...over }).filter(([, value]) => value !== undefined),
  );
}

function changed(
  recipe: PageRecipe,
  { display: _display, ...change }: Change,
  keepChosen: boolean,
): PageRecipe {
  const auto = (recipe.auto ?? []).filter((key) => !(key in (change.params ?? {})));
  const chooseAgain = keepChosen ? {} : Object.fromEntries(auto.map((key) => [key, "auto"]));
  return {
    ...recipe,
    ...change,
    auto,
    params: merged(recipe.params, { ...chooseAgain, ...change.params }),
    data: merged(recipe.data, change.data),
  };
}

export const randomSeed = (): number => 1 + Math.floor(Math.random() * 99_999);

/** One lab in use: all that a person can do to its run. Nothing has a setter; each change is a new recipe. */
export class Session {
  readonly lab: Lab;
  readonly runner: Runner;
  readonly playback: Playback;
  readonly history: Pick<UndoHistory<unknown>, keyof Omit<UndoHistory<unknown>, "subject">>;
  readonly display = signal<Display>({});
  readonly stepSize = signal<StepSize>("event");
  /** How many further runs, for baselines and experiments, are under way. */
  readonly jobs = signal(0);
  /** A message for the person, such as why a setting was refused. */
  readonly notice = signal<string | null>(null);

  /** What is on screen, in the form of a link. */
  readonly moment = computed((): Moment | null => {
    const shown = this.runner.shown.value;
    if (!shown) return null;
    const { scene, recipe, title, frame } = shown;
    return {
      lab: this.lab.id,
      scene: scene.id,
      recipe,
      title,
      step: frame.step,
      view: this.display.value,
      opening: this.#opening,
    };
  });

  /** The setup as last asked for, which may be ahead of the screen. */
  readonly setup = computed(
    (): Setup | null => this.runner.opening.value?.setup ?? this.moment.value,
  );

  /** The point that a series of changes keeps returning to, so that rounding cannot drift. */
  #anchor: Target | null = null;

  #opening: object | undefined;
  /** The moment that is on its way to the screen. */
  #asked: Moment | undefined;

  /** Without a `history` it has one of its own. */
  constructor(lab: Lab, history?: Session["history"]) {
    this.lab = lab;
    this.history = history ?? Object.assign(new UndoHistory<Moment>(), { subject: this });
    this.runner = new Runner(lab, (error) => this.tell(error));
    this.playback = new Playback(this.runner, lab);
    this.playback.playing.subscribe(() => {
      this.#anchor = null;
    });
  }

  tell(error: Error): void {
    const recipe = this.runner.shown.peek()?.recipe;
    this.notice.value = inPageWords(error.message, recipe, this.runner.description.peek());
  }

  /** The moment as last asked for. */
  capture(): Moment | null {
    const { opening } = this.runner;
    if (!this.#asked || opening.peek()?.setup !== this.#asked) return this.moment.peek();
    return opening.peek()?.fresh ? this.#asked : { ...this.#asked, view: this.display.peek() };
  }

  /** Goes back to a moment that was captured. Within one opening, the pictures and the focus stay. */
  async restore(moment: Moment): Promise<void> {
    const now = this.capture();
    this.playback.pause();
    this.playback.glide = 0;
    this.#anchor = null;
    const fresh = moment.opening !== now?.opening || moment.recipe.network !== now?.recipe.network;
    await this.#ask(moment, fresh, moment.step).catch((error) => this.tell(error));
  }

  /**
   * Shows a moment. Rejects, with the screen left as it was, if its recipe is refused. Answers false
   * if the person stopped it or went on to something else.
   */
  open(moment: Moment, undoable = true, to: Target = moment.step): Promise<boolean> {
    this.playback.pause();
    this.playback.glide = 0;
    this.#anchor = null;
    const takeBack = undoable ? this.history.record() : undefined;
    return this.#ask({ ...moment, opening: moment.opening ?? {} }, true, to, takeBack);
  }

  #ask(moment: Moment, fresh: boolean, to: Target, takeBack?: () => void): Promise<boolean> {
    const displayBefore = this.display.peek();
    this.#asked = moment;
    if (!fresh) this.display.value = moment.view;
    const undone = (): void => {
      takeBack?.();
      if (!fresh && this.display.peek() === moment.view) this.display.value = displayBefore;
    };
    return new Promise((resolve, reject) => {
      const opened = (): void => {
        this.#opening = moment.opening;
        if (fresh) this.display.value = moment.view;
        this.notice.value = null;
        resolve(true);
      };
      const refused = (error: Error): void => {
        undone();
        reject(error);
      };
      const dropped = (stopped: boolean): void => {
        if (stopped) undone();
        resolve(false);
      };
      this.runner.open({ setup: moment, fresh, opened, refused, dropped }, to);
    });
  }

  /** Changes the recipe, and shows the same point of the new run. */
  change(change: Change, options: ChangeOptions = {}): void {
    const { to, keepChosen = false, notice, gesture } = options;
    const before = this.capture();
    if (!before || this.runner.opening.peek()?.fresh) return;
    const { params, display } = change;
    const knockOn = params && this.lab.knockOn?.(changed(before.recipe, change, true), params);
    const recipe = changed(
      before.recipe,
      { ...change, params: { ...params, ...knockOn } },
      keepChosen,
    );
    const target = to ?? this.#point();
    if (to !== undefined) this.#anchor = null;
    this.playback.glide = 0;
    const step = typeof target === "number" ? target : before.step;
    // The same display stays the same object, or every picture would be drawn once more.
    const moment = {
      ...before,
      recipe,
      step,
      view: display ? { ...before.view, ...display } : before.view,
    };
    const shown = (opened: boolean): void => {
      if (opened && notice) this.notice.value = notice;
    };
    this.#ask(moment, false, target, this.history.record(gesture)).then(shown, (error: Error) => {
      const misfit =
        error instanceof TrefoilError && error.field.startsWith("edits") && !change.edits;
      if (misfit) this.change({ ...change, edits: [] }, { ...options, notice: editsDropped });
      else this.tell(error);
    });
  }

  #point(): Target {
    const frame = this.runner.shown.peek()?.frame;
    const [step, ended] = [frame?.step ?? 0, frame?.status !== "running"];
    // An edit in mid-run keeps its step in the new run, so after one the same point is the same step.
    const edit = this.setup.peek()?.recipe.edits?.[(frame?.edits ?? 0) - 1];
    const fixed = edit && edit.step < afterTheEnd && !ended;
    const here = fixed ? step : samePoint(step, ended, this.runner.outline.peek());
    if (this.playback.playing.peek()) return this.runner.target.peek() ?? here;
    this.#anchor ??= this.runner.target.peek() ?? here;
    return this.#anchor;
  }

  /**
   * Starts something done in mid-run, after the step on screen; later edits are dropped. Each call
   * of the result replaces the one before, so a whole drag is one edit. It lands on the edit, or `to`.
   */
  beginEdit(): (action: EditAction, to?: Target) => void {
    this.playback.pause();
    const { edits = [] } = this.setup.peek()?.recipe ?? {};
    const frame = this.runner.shown.peek()?.frame;
    const unseen = this.runner.opening.peek() !== null;
    const asked = this.capture()?.step ?? 0;
    const step = asked < Infinity ? asked : (frame?.step ?? 0);
    const atEnd = !unseen && frame?.status !== "running";
    const past = (unseen ? edits : edits.slice(0, frame?.edits)).map((edit) =>
      atEnd ? edit : { ...edit, step: Math.max(1, Math.min(edit.step, step)) },
    );
    const gesture = {};
    return (action, to = step + 1) => {
      const edit = { ...action, step: atEnd ? afterTheEnd : step + 1 };
      this.change({ edits: [...past, edit] }, { to, keepChosen: true, gesture });
    };
  }

  edit(action: EditAction, to?: Target): void {
    this.beginEdit()(action, to);
    this.playback.glide = 300;
  }

  setDisplay(display: Display): void {
    this.display.value = { ...this.display.peek(), ...display };
  }

  /** Sets a display setting that is part of what a person makes, so that Undo can take it back. */
  changeDisplay(display: Display, gesture?: Gesture): void {
    this.history.record(gesture);
    this.setDisplay(display);
  }

  seek(target: Target, glide = 0): void {
    this.#anchor = null;
    this.playback.pause();
    this.playback.glide = glide;
    this.runner.seek(target);
  }

  /** One step of the chosen size. Quick presses add up. */
  step(forward: boolean): void {
    const pending = this.runner.target.peek();
    const { ended, length } = this.runner.outline.peek();
    const asked =
      typeof pending === "number" && pending < Infinity ? pending : (this.moment.peek()?.step ?? 0);
    const from = ended ? Math.min(asked, length) : asked;
    const by = this.stepSize.peek();
    this.seek(by === "event" ? Math.max(0, from + (forward ? 1 : -1)) : { by, from, forward }, 350);
  }

  newSeed(seed = randomSeed(), gesture?: Gesture): void {
    this.change({ seed, edits: [] }, { gesture });
  }

  close(): void {
    this.playback.pause();
    this.runner.close();
  }
}
