import { batch, computed, effect, signal } from "@preact/signals";
import type { LabEntry, Moment } from "../../shell/lab.ts";
import { Session } from "../../shell/run/session.ts";
import { keepNote, notes } from "../../shell/storage/store.ts";
import { keepChanges } from "../../shell/storage/works.ts";
import { until } from "../../ui/tasks.ts";
import { momentOf, targetOf } from "../format.ts";
import { predictionAt } from "../prediction.ts";
import type { Lesson, Prediction, QuestionKinds, Stop } from "../types.ts";

/** A stop whose moment is on screen, or could not be opened for the reason in `trouble`. */
export interface OpenStop {
  index: number;
  session: Session;
  kinds: QuestionKinds;
  trouble?: string;
}

/** A question on screen. An open one has no `prediction`. */
export interface ActiveQuestion {
  moment: Moment;
  prediction: Prediction | null;
  /** Whether it is the stop's own, rather than one more of its kind. */
  original: boolean;
  /** Set once answered; `guess` is null for someone who only asked to see. */
  outcome?: { guess: number | null };
}

const arrival = ({ runner }: Session): Promise<void> => until(() => runner.target.value === null);

/** Someone's way through a lesson: the stop on screen, its question, and how the guesses went. */
export class LessonPlayer {
  /** The stop last asked for, which may be ahead of the screen. */
  readonly index = signal(0);
  readonly visit = signal<OpenStop | null>(null);
  readonly asking = signal<ActiveQuestion | null>(null);
  /** Whether a stop or its question is being prepared. */
  readonly busy = signal(true);
  /** Whether the first guess was right, by stop. They are kept with the person's work. */
  readonly marks = computed(() => (notes.value[this.#note] ?? {}) as Record<number, boolean>);
  /** Why the lesson cannot go on, such as a lab that failed to load. */
  readonly failure = signal<string | null>(null);

  /** How many steps the screen is past the question's moment; NaN if the recipe has changed. */
  readonly past = computed((): number => {
    const [asked, now] = [this.asking.value?.moment, this.visit.value?.session.moment.value];
    return asked && now?.recipe === asked.recipe ? now.step - asked.step : NaN;
  });

  /** Whether a question that the run will settle is still open, so that nothing may give it away. */
  readonly answerHidden = computed((): boolean => {
    const [asking, busy] = [this.asking.value, this.busy.value];
    const { kind, shownAt } = this.lesson.stops[this.index.value]?.question ?? {};
    const questionOverlays = kind !== undefined || shownAt !== undefined;
    return questionOverlays && (busy || (asking !== null && !asking.outcome));
  });

  lesson: Lesson;
  readonly #labs: LabEntry[];
  /** One for each lab that has been on screen. */
  readonly #sessions = new Map<string, Session>();
  readonly #stops: (() => void)[] = [];
  #turn = 0;

  /** Stepping or playing on is asking to see the answer. */
  readonly #stopWatching = effect(() => {
    const asking = this.asking.value;
    if (asking && this.answerHidden.value && !this.busy.value && this.past.value > 0)
      this.asking.value = { ...asking, outcome: { guess: null } };
  });

  constructor(lesson: Lesson, labs: LabEntry[]) {
    this.lesson = lesson;
    this.#labs = labs;
  }

  get #note(): string {
    return `lesson/${this.lesson.stops.length}/${this.lesson.title}`;
  }

  keepMarks(marks: Record<number, boolean>): void {
    keepNote(this.#note, marks);
  }

  /** Follows the stop on screen to the place where another tab has moved it. */
  renumber(index: number): void {
    this.index.value = index;
    this.visit.value = { ...(this.visit.peek() as OpenStop), index };
  }

  /** Shows a stop from its beginning. */
  go(index: number): void {
    const stop = this.lesson.stops[index];
    if (!stop) return;
    batch(() => {
      this.index.value = index;
      this.#prepare((current) => this.#open(index, stop, current));
    });
  }

  /** Asks the stop's kind of question about the step on screen. */
  askAgain(): void {
    const visit = this.visit.peek() as OpenStop;
    visit.session.playback.pause();
    this.#prepare(async (current) => {
      await arrival(visit.session);
      if (current()) await this.#ask(visit, false, current);
    });
  }

  /** Gives a guess, or none, and shows the step that settles it. */
  answer(guess: number | null): void {
    const [asking, visit] = [this.asking.peek(), this.visit.peek()];
    if (!asking || !visit || asking.outcome) return;
    const { prediction, moment, original } = asking;
    this.asking.value = { ...asking, outcome: { guess } };
    if (prediction && guess !== null && original)
      this.keepMarks({ [visit.index]: guess === prediction.right, ...this.marks.peek() });
    const shownAt = prediction ? moment.step + 1 : this.lesson.stops[visit.index].question?.shownAt;
    if (shownAt !== undefined) visit.session.seek(targetOf(shownAt), 600);
  }

  /** A clicker's forward key: first the answer, then the next stop. */
  advance(): void {
    const [asking, busy, index] = [this.asking.peek(), this.busy.peek(), this.index.peek()];
    if (busy && this.lesson.stops[index].question) return;
    if (!busy && asking && !asking.outcome) this.answer(null);
    else this.go(index + 1);
  }

  close(): void {
    this.#turn++;
    this.#stopWatching();
    for (const stop of this.#stops) stop();
    for (const session of this.#sessions.values()) session.close();
  }

  /** Of several tasks under way, only the latest is `current`. */
  #prepare(task: (current: () => boolean) => Promise<void>): void {
    const turn = ++this.#turn;
    const current = (): boolean => turn === this.#turn;
    this.busy.value = true;
    task(current)
      .catch((error) => {
        if (current()) this.failure.value = error.message;
      })
      .finally(() => {
        if (current()) this.busy.value = false;
      });
  }

  async #open(index: number, stop: Stop, current: () => boolean): Promise<void> {
    const entry = this.#labs.find(({ id }) => id === stop.lab) as LabEntry;
    const [{ lab }, loaded] = await Promise.all([entry.load(), entry.questions?.()]);
    if (!current()) return;
    const session = this.#sessions.get(lab.id) ?? new Session(lab);
    const visit: OpenStop = { index, session, kinds: loaded?.questions ?? {} };
    if (!this.#sessions.has(lab.id)) this.#stops.push(keepChanges(session, true));
    this.#sessions.set(lab.id, session);
    this.visit.peek()?.session.playback.pause();
    try {
      await session.open(momentOf(lab, stop, this.lesson), false, targetOf(stop.at));
      session.history.clear();
    } catch (error) {
      visit.trouble = (error as Error).message;
    }
    if (!current()) return;
    batch(() => {
      this.asking.value = null;
      this.visit.value = visit;
    });
    if (visit.trouble || !stop.question) return;
    await arrival(session);
    if (current()) await this.#ask(visit, true, current);
  }

  async #ask(
    { index, session, kinds }: OpenStop,
    original: boolean,
    current: () => boolean,
  ): Promise<void> {
    const { kind = "" } = this.lesson.stops[index].question ?? {};
    const moment = session.moment.peek() as Moment;
    const prediction = Object.hasOwn(kinds, kind)
      ? await predictionAt(kinds[kind], session.lab, moment)
      : null;
    if (!current()) return;
    if (prediction || !kind) this.asking.value = { moment, prediction, original };
    else
      session.notice.value =
        "The next step of this run is not one that the question can be asked about.";
  }
}
