import { batch, computed, signal } from "@preact/signals";
import {
  type Edit,
  type PageRecipe,
  type Target,
  TrefoilError,
  type Values,
} from "../../worker/protocol.ts";
import type { Lab, Moment, Setup, View } from "../lab.ts";
import { samePoint } from "./pace.ts";
import { Playback } from "./playback.ts";
import { Runner } from "./runner.ts";
import { keepOwnSet } from "./store.ts";
import { UndoHistory } from "./undo.ts";

export type StepSize = "event" | "round" | "phase";

/** Keys of `params` and `data` are laid over the recipe's; undefined removes one. */
export interface Change {
  params?: Values;
  data?: Values;
  seed?: number;
  edits?: readonly Edit[];
}

export interface ChangeOptions {
  /** Where to land; by default the same point of the run. */
  to?: Target;
  /** Keeps the values that were chosen automatically, as a drag should. */
  keepChosen?: boolean;
  /** What to tell the person once it is on screen. */
  notice?: string;
}

/** An edit without its step. */
export interface Deed {
  kind: string;
  [detail: string]: unknown;
}

const editsDropped =
  "Your edits do not fit these settings and were left out. Undo brings them back.";

function laidOver(base: Values, over: Values = {}): Values {
  return Object.fromEntries(
    Object.entries({ ...base, ...over }).filter(([, value]) => value !== undefined),
  );
}

function changed(recipe: PageRecipe, change: Change, keepChosen: boolean): PageRecipe {
  const auto = (recipe.auto ?? []).filter((key) => !(key in (change.params ?? {})));
  const chooseAgain = keepChosen ? {} : Object.fromEntries(auto.map((key) => [key, "auto"]));
  return {
    ...recipe,
    ...change,
    auto,
    params: laidOver(recipe.params, { ...chooseAgain, ...change.params }),
    data: laidOver(recipe.data, change.data),
  };
}

/** One lab in use: all that a person can do to its run. Nothing has a setter; each change is a new recipe. */
export class Session {
  readonly lab: Lab;
  readonly runner: Runner;
  readonly playback: Playback;
  readonly history = new UndoHistory<Moment>();
  readonly view = signal<View>({});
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
      view: this.view.value,
    };
  });

  /** The setup as last asked for, which may be ahead of the screen. */
  readonly setup = computed(
    (): Setup | null => this.runner.opening.value?.setup ?? this.moment.value,
  );

  /** The point that a series of changes keeps returning to, so that rounding cannot drift. */
  #anchor: Target | null = null;

  constructor(lab: Lab) {
    this.lab = lab;
    this.runner = new Runner(lab, (error) => this.#tell(error));
    this.playback = new Playback(this.runner, lab);
    this.playback.playing.subscribe(() => {
      this.#anchor = null;
    });
  }

  /** Calls a setting by the name on its control. */
  #tell(error: Error): void {
    const network = this.runner.shown.peek()?.recipe.network ?? "";
    const specs = this.runner.description.peek()?.networks[network]?.params;
    this.notice.value = error.message.replace(
      /\bparams\.(\w+)/g,
      (field, name) => specs?.find(({ key }) => key === name)?.label ?? field,
    );
  }

  /**
   * Shows a moment. Rejects, with the screen left as it was, if its recipe is refused. Answers false
   * if the person stopped it or went on to something else.
   */
  open(moment: Moment, undoable = true, to: Target = moment.step): Promise<boolean> {
    const before = this.moment.peek();
    this.playback.pause();
    this.playback.glide = 0;
    this.#anchor = null;
    return new Promise((resolve, refused) => {
      const opened = (): void => {
        if (undoable && before) this.history.record(before);
        this.view.value = moment.view;
        this.notice.value = null;
        resolve(true);
      };
      const dropped = (): void => resolve(false);
      this.runner.open({ setup: moment, fresh: true, opened, refused, dropped }, to);
    });
  }

  /** Runs an edit of a person's own data, which stays out of the address. */
  openOwn(
    title: string,
    scene: string,
    recipe: PageRecipe,
    step = 0,
    view: View = {},
  ): Promise<boolean> {
    const edited = this.setup.peek()?.recipe.data.set;
    const data = { set: keepOwnSet({ title, data: recipe.data }, edited) };
    return this.open({ lab: this.lab.id, scene, recipe: { ...recipe, data }, title, step, view });
  }

  /** Changes the recipe, and shows the same point of the new run. */
  change(change: Change, { to, keepChosen = false, notice }: ChangeOptions = {}): void {
    const [setup, before] = [this.setup.peek(), this.moment.peek()];
    if (!setup || !before || this.runner.opening.peek()?.fresh) return;
    const gesture = Object.keys({ ...change, ...change.params, ...change.data }).join();
    const opened = (): void => {
      this.history.record(before, gesture);
      this.notice.value = notice ?? null;
    };
    const refused = (error: Error): void => {
      const misfit =
        error instanceof TrefoilError && error.field.startsWith("edits") && !change.edits;
      if (misfit) this.change({ ...change, edits: [] }, { to, keepChosen, notice: editsDropped });
      else this.#tell(error);
    };
    const { params, ...others } = change;
    const sameChoices =
      params && Object.keys(others).length === 0 && this.lab.keepsChosen?.(setup.recipe, params);
    const recipe = changed(setup.recipe, change, keepChosen || sameChoices === true);
    this.playback.glide = 0;
    const target = to ?? this.#point();
    if (to !== undefined) this.#anchor = null;
    this.runner.open({ setup: { ...setup, recipe }, fresh: false, opened, refused }, target);
  }

  #point(): Target {
    const frame = this.runner.shown.peek()?.frame;
    const [step, ended] = [frame?.step ?? 0, frame?.status !== "running"];
    // Edits keep their steps in the new run, so after one the same point is the same step.
    const here = frame?.edits && !ended ? step : samePoint(step, ended, this.runner.outline.peek());
    if (this.playback.playing.peek()) return this.runner.target.peek() ?? here;
    this.#anchor ??= this.runner.target.peek() ?? here;
    return this.#anchor;
  }

  /**
   * Starts something done in mid-run, after the step on screen; later edits are dropped. Each call
   * of the result replaces the one before, so a whole drag is one edit. It lands on the edit, or `to`.
   */
  beginEdit(): (deed: Deed, to?: Target) => void {
    this.playback.pause();
    const { edits = [] } = this.setup.peek()?.recipe ?? {};
    const frame = this.runner.shown.peek()?.frame ?? { step: 0, edits: 0 };
    const unseen = this.runner.opening.peek() ? edits.at(-1) : undefined;
    const step = Math.max(frame.step, unseen?.step ?? 0);
    const past = (unseen ? edits : edits.slice(0, frame.edits)).map((edit) => ({
      ...edit,
      step: Math.min(edit.step, step),
    }));
    return (deed, to = step + 1) =>
      this.change({ edits: [...past, { ...deed, step: step + 1 }] }, { to, keepChosen: true });
  }

  edit(deed: Deed, to?: Target): void {
    this.beginEdit()(deed, to);
    this.playback.glide = 300;
  }

  setView(view: View): void {
    this.view.value = { ...this.view.peek(), ...view };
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

  newSeed(): void {
    this.change({ seed: 1 + Math.floor(Math.random() * 99_999), edits: [] });
  }

  /** Undoes the last change, or redoes it. */
  travel(way: "undo" | "redo"): void {
    const now = this.moment.peek();
    if (!now || this.runner.opening.peek()) return;
    batch(() => {
      const moment = this.history[way](now);
      if (moment) this.open(moment, false).catch((error) => this.#tell(error));
    });
  }

  close(): void {
    this.playback.pause();
    this.runner.close();
  }
}
