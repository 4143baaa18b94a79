import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { LabEntry } from "../shell/lab.ts";
import type { Navigator } from "../shell/navigation.ts";
import type { Session } from "../shell/run/session.ts";
import { runJob } from "../shell/run/sets.ts";
import { keepOwnSet, type Origin } from "../shell/run/store.ts";
import type { Exchange, Opening } from "./exchange.ts";

export interface Offer {
  entry: LabEntry;
  exchange: Exchange;
}

/** What the parts of the dialog share. */
export interface Host {
  navigator: Navigator;
  /** Every lab, the one on screen first. */
  offers: Offer[];
  close(): void;
}

export const HostContext = createContext<Host | null>(null);
export const useHost = (): Host => useContext(HostContext) as Host;

export function currentSession(navigator: Navigator): Session | null {
  const place = navigator.place.peek();
  return place.kind === "lab" ? place.session : null;
}

/** The ways to use a kind of data: those of the lab on screen, or else those of the other labs. */
export function usesOf<Use>(
  offers: Offer[],
  pick: (exchange: Exchange) => Use[],
): { entry: LabEntry; use: Use }[] {
  const all = offers.map(({ entry, exchange }) => pick(exchange).map((use) => ({ entry, use })));
  return all[0].length > 0 ? all[0] : all.flat();
}

export interface Arrival extends Opening {
  /** Without one, the data is no person's own and stays in the recipe. */
  title?: string;
  /** By default the end, so that the result is in sight. */
  step?: number;
  origin?: Origin;
}

/** Puts data on a lab's stage and closes the dialog. If it is refused, nothing has changed. */
export async function show(
  { navigator, close }: Host,
  entry: LabEntry,
  arrival: Arrival,
): Promise<void> {
  const { scene, title, step = Infinity, view = {}, origin } = arrival;
  if (currentSession(navigator)?.lab.id !== entry.id) {
    await runJob((await entry.load()).lab, { recipe: arrival.recipe, target: 0 });
    await navigator.visit(`#${entry.id}`);
  }
  const { data } = arrival.recipe;
  // The name of a lab's own data set stays in the recipe, where the engine's worker looks for it.
  const kept = title !== undefined && data.set === undefined;
  const recipe = kept
    ? { ...arrival.recipe, data: { set: keepOwnSet({ title, data, origin }) } }
    : arrival.recipe;
  await currentSession(navigator)?.open({ lab: entry.id, scene, recipe, title, step, view });
  close();
}
