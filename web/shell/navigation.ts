import { effect, signal } from "@preact/signals";
import { TrefoilError, type Values } from "../worker/protocol.ts";
import { type Lab, type LabEntry, type Moment, ownScene, startOf } from "./lab.ts";
import { address } from "./links/address.ts";
import { damaged, readFields, routeOf, toJson } from "./links/fields.ts";
import { linkedMoment, momentFields, prefixed, unprefixed } from "./links/moment.ts";
import { Session } from "./run/session.ts";
import { drafts, keepDraft, keepFile } from "./run/store.ts";

/** What the address has led to. */
export type Place =
  | { kind: "loading" }
  | { kind: "lab"; session: Session }
  /** One of the pages that are no lab, such as the start page. It reads the query itself. */
  | { kind: "page"; route: string; query: string }
  /** The link is sound, but something that it needs is not at hand. */
  | { kind: "unavailable"; cause: string; lab: LabEntry }
  | { kind: "damaged"; cause: string; lab: LabEntry };

function loadLab(entry: LabEntry): ReturnType<LabEntry["load"]> {
  return entry.load().catch(() => {
    throw new TrefoilError("unavailable", "lab", "Its lab could not be loaded.");
  });
}

/** Under which name a person's work on this moment is kept. */
export function draftKey({ lab, scene, title }: Moment): string {
  return `${lab}/${title === undefined ? scene : ownScene}`;
}

/** Whether a person has drawn or loaded something, beyond moving sliders. */
export function holdsWork(lab: Lab, { scene, recipe, title }: Moment): boolean {
  const original = lab.scenes.find(({ id }) => id === scene)?.recipe;
  const arrays = ({ data, params }: Moment["recipe"]): string =>
    toJson(
      Object.entries({ ...data, ...params })
        .filter(([, value]) => typeof value === "object")
        .sort(([a], [b]) => (a < b ? -1 : 1)),
    );
  if (title !== undefined || !original) return true;
  return (
    toJson(recipe.edits ?? []) !== toJson(original.edits ?? []) ||
    arrays(recipe) !== arrays(original)
  );
}

/** Keeps what a change has made, or lets go of the draft that it has taken back. */
function keepWork(lab: Lab, before: Moment, now: Moment): void {
  const key = draftKey(now);
  const draft = drafts.peek()[key];
  if (now.title !== undefined) keepFile(now);
  if (holdsWork(lab, now)) keepDraft(key, now);
  else if (draft && draftKey(before) === key && toJson(draft.recipe) === toJson(before.recipe))
    keepDraft(key, undefined);
}

/** Follows the address to a place, and keeps the address on the moment that a lab shows. */
export class Navigator {
  readonly place = signal<Place>({ kind: "loading" });
  /** How a link asks the page to look: `embed`, and the parts to `hide`. */
  readonly options = signal<Values>({});
  readonly labs: LabEntry[];

  readonly #pages: string[];
  /** Where each lab was left. */
  readonly #left = new Map<string, Moment>();
  #stopFollowing = (): void => {};
  #visits = 0;

  constructor(labs: LabEntry[], pages: string[]) {
    this.labs = labs;
    this.#pages = pages;
  }

  async visit(fragment: string): Promise<void> {
    const visit = ++this.#visits;
    const current = (): boolean => visit === this.#visits;
    const { route, query } = routeOf(fragment);
    const [id, scene] = route.split("/");
    this.#stopFollowing();
    address.forget();
    if (this.#pages.includes(id)) {
      this.options.value = {};
      this.#go({ kind: "page", route, query });
      return;
    }
    const entry = this.labs.find((lab) => lab.id === id);
    try {
      if (!entry) throw damaged(`Trefoil has no page named "${id.slice(0, 40)}".`);
      const [{ lab }, fields] = await Promise.all([
        loadLab(entry),
        query ? readFields(query) : null,
      ]);
      const moment = fields ? await linkedMoment(lab.id, fields) : this.#named(lab, scene);
      if (!current()) return;
      if (fields) this.options.value = { ...unprefixed("page.", fields), autoplay: undefined };
      const session = this.#sessionOf(lab);
      const opened = await session.open(moment);
      if (!current()) return;
      this.#follow(session);
      if (opened && fields?.["page.autoplay"]) session.playback.play();
    } catch (error) {
      if (!current()) return;
      const lab = entry ?? this.labs[0];
      const kind = (error as TrefoilError).code === "unavailable" ? "unavailable" : "damaged";
      this.#go({ kind, cause: (error as Error).message, lab });
      // The message offers the lab's first scene.
      this.#left.delete(lab.id);
    }
  }

  /** Forgets where each lab was left. */
  forgetPlaces(): void {
    this.#left.clear();
  }

  #named(lab: Lab, id: string | undefined): Moment {
    if (id === undefined) return this.#left.get(lab.id) ?? this.#named(lab, lab.scenes[0].id);
    const scene = lab.scenes.find((candidate) => candidate.id === id);
    const moment = drafts.peek()[`${lab.id}/${id}`] ?? (scene && startOf(lab, scene));
    if (!moment) throw damaged(`This lab has no scene named "${id.slice(0, 40)}".`);
    return moment;
  }

  #sessionOf(lab: Lab): Session {
    const place = this.place.peek();
    if (place.kind === "lab" && place.session.lab === lab) return place.session;
    const session = new Session(lab);
    this.#go({ kind: "lab", session });
    return session;
  }

  #go(next: Place): void {
    const place = this.place.peek();
    this.place.value = next;
    if (place.kind === "lab") place.session.close();
  }

  #follow(session: Session): void {
    let before = session.moment.peek();
    this.#stopFollowing = effect(() => {
      const [moment, options] = [session.moment.value, this.options.value];
      if (!moment) return;
      this.#left.set(moment.lab, moment);
      // Only what the person changed is kept, so a link cannot replace their work.
      if (before && moment.recipe !== before.recipe) keepWork(session.lab, before, moment);
      before = moment;
      address.follow(() => [
        moment.lab,
        { ...momentFields(moment), ...prefixed("page.", options) },
      ]);
    });
  }
}
