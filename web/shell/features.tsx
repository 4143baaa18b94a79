import type { ComponentType, JSX } from "preact";

// The shell imports no feature. Each says what it adds to the page, and main.tsx registers it.

/** What a page that is no lab gets. `route` is the fragment up to its "?", and `query` the rest. */
export interface PageProps {
  route: string;
  query: string;
}

/** What a feature keeps in this browser, as its part of the file that "My work" saves. */
export interface BackupPart<Item = unknown> {
  /** Its key in the file, which never changes. */
  key: string;
  items(): Item[];
  /** Such as "lesson". */
  noun: string;
  /** Throws if a file's items are damaged. `labs` are the ids that they may name. */
  check(items: Item[], labs: string[]): void;
  /** Adds those that are not kept already. */
  restore(items: Item[]): void;
}

interface Slots {
  /** On every page, for dialogs and listeners. */
  App?: ComponentType;
  /** In a lab's header, before Share. */
  HeaderAction?: ComponentType;
  /** Under a lab's scenes. */
  SceneLink?: ComponentType;
  /** Under a lab's settings. */
  SettingsLink?: ComponentType;
}

export interface Feature extends Slots {
  /** By the first word of their address. */
  pages?: Record<string, ComponentType<PageProps>>;
  /** Its link in the header. */
  tab?: { id: string; name: string };
  /** Opens a dropped or chosen file if it is of the feature's own kind, and says whether it was. */
  openFile?(file: File, labs: string[]): Promise<boolean>;
  backup?(): Promise<BackupPart>;
}

/** In the order in which they fill a slot. */
export const features: Feature[] = [];

export function register(...added: Feature[]): void {
  features.push(...added);
}

export function pageNamed(id: string): ComponentType<PageProps> | undefined {
  return features.find(({ pages = {} }) => Object.hasOwn(pages, id))?.pages?.[id];
}

export function Slot({ name }: { name: keyof Slots }): JSX.Element {
  return <>{features.map(({ [name]: Part }) => Part && <Part key={Part} />)}</>;
}
