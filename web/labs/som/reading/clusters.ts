// The clusters as a person has chosen and named them. Both are display settings, so neither retrains.
import type { Types } from "../../../../wasm/library/generated/networks/som.ts";
import { times } from "../../../data/arrays.ts";
import type { Display } from "../../../shell/lab.ts";

export type Clusters = Types["views"]["clusters"];
export type Profiles = Types["views"]["profiles"];
export type RowFits = Types["views"]["fits"];

export const methods = { ward: "Ward", kmeans: "k-means" };
export type Method = keyof typeof methods;
export const longestName = 40;

/** The arguments of a view that lay the person's choice over the recipe's. */
export function clusterChoice({ clusters, clusterMethod }: Display): {
  clusters?: number;
  clusterMethod?: Method;
} {
  const count = Number.isInteger(clusters) ? Number(clusters) : -1;
  return {
    ...(count >= 0 && count <= 100 && { clusters: count }),
    ...((clusterMethod === "ward" || clusterMethod === "kmeans") && { clusterMethod }),
  };
}

/**
 * A name belongs to a set of units, and not to a cluster's number. So it stays with a cluster that
 * another count leaves whole, and never passes to other rows. The key is a hash of the set (FNV-1a).
 */
function keysOf({ clusters, count }: Clusters): string[] {
  const hashes = new Uint32Array(count).fill(2166136261 ^ clusters.length);
  clusters.forEach((k, unit) => {
    hashes[k] = Math.imul(hashes[k] ^ unit, 16777619);
  });
  return Array.from(hashes, (hash) => hash.toString(36));
}

/** The display setting `names` holds a line "KEY name" for each. */
function storedNames({ names }: Display): Map<string, string> {
  const lines = String(names ?? "").matchAll(/^(\w+) (.+)$/gm);
  return new Map(Array.from(lines, ([, key, name]) => [key, name.slice(0, longestName)]));
}

/** Each cluster's given name, or "". */
export function givenNames(found: Clusters, display: Display): string[] {
  const stored = storedNames(display);
  return keysOf(found).map((key) => stored.get(key) ?? "");
}

export const plainNames = (count: number): string[] => times(count, (k) => `C${k + 1}`);

export function clusterNames(found: Clusters, display: Display): string[] {
  const given = givenNames(found, display);
  return plainNames(found.count).map((plain, k) => given[k] || plain);
}

/** The display settings in which cluster `k` has this name, or none. */
export function withName(found: Clusters, display: Display, k: number, name: string): Display {
  const stored = storedNames(display).set(keysOf(found)[k], name.replace(/\s+/g, " ").trim());
  const lines = [...stored].filter(([, text]) => text).map((entry) => entry.join(" "));
  return { names: lines.join("\n") };
}

/** The columns in which a cluster's mean is at least this many standard deviations from all rows'. */
export const notable = 0.5;

/** Up to three such columns, the farthest first: "high mass", "low depth". */
export function setApartBy({ effects }: Profiles, k: number, names: string[]): string[] {
  const effect = (j: number): number => effects?.values[k * effects.columns + j] ?? 0;
  return [...names.keys()]
    .filter((j) => Math.abs(effect(j)) >= notable)
    .sort((a, b) => Math.abs(effect(b)) - Math.abs(effect(a)))
    .slice(0, 3)
    .map((j) => `${effect(j) > 0 ? "high" : "low"} ${names[j]}`);
}

/** A group's categories that have rows, the largest first. */
export function mixOf({ counts }: Profiles, group: number): { category: number; rows: number }[] {
  return times(counts?.columns ?? 0, (category) => ({
    category,
    rows: counts?.values[group * counts.columns + category] ?? 0,
  }))
    .filter(({ rows }) => rows > 0)
    .sort((a, b) => b.rows - a.rows);
}
