import { effect, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { TrefoilError, type Values } from "../worker/protocol.ts";
import { pageNamed } from "./features.tsx";
import { type Lab, type LabEntry, type Moment, ownScene, startOf } from "./lab.ts";
import { address } from "./links/address.ts";
import { damaged, readFields, routeOf } from "./links/fields.ts";
import { linkedMoment, momentFields, prefixed, unprefixed } from "./links/moment.ts";
import { Session } from "./run/session.ts";
import { UndoHistory } from "./run/undo.ts";
import { notes } from "./storage/store.ts";
import { keepChanges, latestFile, works } from "./storage/works.ts";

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

/** Follows the address to a place, and keeps the address on the moment that a lab shows. */
export class Router {
  readonly place = signal<Place>({ kind: "loading" });
  /** How a link asks the page to look: `embed`, and the parts to `hide`. */
  readonly options = signal<Values>({});
  readonly labs: LabEntry[];

  /** Where each lab was left. */
  readonly #left = new Map<string, Moment>();
  readonly #histories = new Map<string, UndoHistory<Moment>>();
  #stopFollowing = (): void => {};
  #visits = 0;

  constructor(labs: LabEntry[]) {
    this.labs = labs;
  }

  get labIds(): string[] {
    return this.labs.map(({ id }) => id);
  }

  /** The session of the lab on screen. */
  get session(): Session | null {
    const place = this.place.peek();
    return place.kind === "lab" ? place.session : null;
  }

  entry(id: string | undefined): LabEntry | undefined {
    return this.labs.find((lab) => lab.id === id);
  }

  async visit(fragment: string): Promise<void> {
    const visit = ++this.#visits;
    const current = (): boolean => visit === this.#visits;
    const { route, query } = routeOf(fragment);
    const [id, scene] = route.split("/");
    this.#stopFollowing();
    address.forget();
    if (pageNamed(id)) {
      this.options.value = {};
      this.#go({ kind: "page", route, query });
      return;
    }
    const entry = this.entry(id);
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
      // Coming back to where a lab was left is no change.
      const opened = await session.open(moment, moment !== this.#left.get(lab.id));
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

  /** Forgets where each lab was left, and what could be undone there. */
  forgetPlaces(): void {
    this.#left.clear();
    for (const history of this.#histories.values()) history.clear();
  }

  #named(lab: Lab, id: string | undefined): Moment {
    if (id === undefined) return this.#left.get(lab.id) ?? this.#entrance(lab);
    const scene = lab.scenes.find((candidate) => candidate.id === id);
    if (id === ownScene) return this.#ownData(lab);
    const moment = works.peek()[`${lab.id}/${id}`]?.moment ?? (scene && startOf(lab, scene));
    if (!moment) throw damaged(`This lab has no scene named "${id.slice(0, 40)}".`);
    return moment;
  }

  /** The first view, unless the person has chosen to see everything. */
  #entrance(lab: Lab): Moment {
    if (!lab.firstView || notes.peek().everything) return this.#named(lab, lab.scenes[0].id);
    return this.firstViewOf(lab);
  }

  firstViewOf(lab: Lab): Moment {
    const moment = this.#named(lab, lab.firstView?.scene);
    return { ...moment, view: { ...moment.view, simple: true } };
  }

  /** The data on screen, which may have come in a link, or else the latest that was brought. */
  #ownData(lab: Lab): Moment {
    const left = this.#left.get(lab.id);
    const moment = left?.title === undefined ? latestFile(lab.id) : left;
    if (moment) return moment;
    throw new TrefoilError(
      "unavailable",
      "data",
      "This browser keeps no data of yours for this lab.",
    );
  }

  #sessionOf(lab: Lab): Session {
    if (this.session?.lab === lab) return this.session;
    const history = this.#histories.get(lab.id) ?? new UndoHistory<Moment>();
    const session = new Session(lab, history);
    // Until its first run is on screen, the lab is where it was left.
    const capture = (): Moment | null => session.capture() ?? this.#left.get(lab.id) ?? null;
    history.subject = { capture, restore: (moment) => session.restore(moment) };
    this.#histories.set(lab.id, history);
    this.#go({ kind: "lab", session });
    return session;
  }

  #go(next: Place): void {
    const place = this.place.peek();
    this.place.value = next;
    if (place.kind !== "lab") return;
    place.session.close();
    const history = this.#histories.get(place.session.lab.id);
    if (history) history.subject = undefined;
  }

  #follow(session: Session): void {
    const stopKeeping = keepChanges(session);
    const stopWriting = effect(() => {
      const [moment, options] = [session.moment.value, this.options.value];
      if (!moment) return;
      this.#left.set(moment.lab, moment);
      address.follow(() => [
        moment.lab,
        { ...momentFields(moment), ...prefixed("page.", options) },
      ]);
    });
    this.#stopFollowing = () => {
      stopKeeping();
      stopWriting();
    };
  }
}

export const RouterContext = createContext<Router | null>(null);
export const useRouter = (): Router => useContext(RouterContext) as Router;
