import { computed, signal } from "@preact/signals";

/**
 * What a color means, in every lab:
 * - input: what is shown to the network (a sample, a probe, the pointer);
 * - focus: the part that acts in this step (the winner, the neuron being updated);
 * - unit: what is learned (units, centers, weights);
 * - output: what the network answers;
 * - bias: a bias, a threshold, or a baseline to compare with;
 * - error: what is wrong, or held out to test with.
 */
export const roles = ["input", "focus", "unit", "output", "bias", "error"] as const;
export type Role = (typeof roles)[number];

const light = {
  input: "#b45200",
  focus: "#8e2692",
  unit: "#1461bd",
  output: "#00735c",
  bias: "#726200",
  error: "#c2253c",
  /** Data points that have no class. */
  data: "#b9b19c",
  ink: "#1b222e",
  muted: "#566073",
  grid: "#e6e3da",
  edge: "#cfcbbf",
  card: "#ffffff",
  page: "#f6f5f1",
  chosen: "#e3e7ef",
};

export type Color = keyof typeof light;

export interface Palette extends Record<Color, string> {
  /** For classes, always together with `classShape`. */
  classes: string[];
  /** The corners of a lattice, clockwise from its first unit. A blend of them tells a place on it. */
  lattice: string[];
  /** The stops of the color ramps, from low to high. */
  ramps: Record<"sequential" | "diverging" | "ink" | "gray" | "depth", string[]>;
}

export const lightPalette: Palette = {
  ...light,
  // Paul Tol's muted scheme, which people with any common color blindness can tell apart.
  classes: [
    "#2f9e8c",
    "#cc6677",
    "#332288",
    "#c2a421",
    "#4fa9d8",
    "#882255",
    "#117733",
    "#aa4499",
    "#8a8a2b",
    "#6b7280",
  ],
  lattice: ["#1f56d0", "#10b3ad", "#e6c229", "#ea5c8c"],
  ramps: {
    sequential: ["#eef3fb", "#a9c7ec", "#3f82d2", "#14335c"],
    diverging: ["#8a4a0b", "#e2b171", "#f7f6f2", "#86b1e3", "#134a8e"],
    ink: ["#f1efe8", "#1b222e"],
    depth: ["#1f7f7c", "#5bb5a2", "#a8d8bd", "#f1f0e0"],
    gray: ["#000000", "#ffffff"],
  },
};

export const darkPalette: Palette = {
  input: "#ffa94d",
  focus: "#e79bf0",
  unit: "#74b3ff",
  output: "#4fd6b0",
  bias: "#dcc85a",
  error: "#ff8a98",
  data: "#6d6a60",
  ink: "#eceef2",
  muted: "#a5aebe",
  grid: "#2c323d",
  edge: "#444c5a",
  card: "#1a1f28",
  page: "#11151b",
  chosen: "#323b4b",
  classes: [
    "#44bba4",
    "#ee8899",
    "#9d92f5",
    "#ddcc77",
    "#88ccee",
    "#d0619a",
    "#62b86b",
    "#cf86d6",
    "#b3b34d",
    "#a0a7b4",
  ],
  lattice: ["#4f86f7", "#22c7bf", "#f0d04a", "#f7719e"],
  ramps: {
    sequential: ["#1f2836", "#24508c", "#4f94e6", "#dcebff"],
    diverging: ["#f5c07a", "#9a6424", "#222831", "#3169b0", "#a6ceff"],
    ink: ["#252b36", "#eceef2"],
    depth: ["#06302f", "#125a52", "#35706a", "#56616f"],
    gray: ["#000000", "#ffffff"],
  },
};

const dark = signal(false);
export const palette = computed(() => (dark.value ? darkPalette : lightPalette));

/** The role that the person is pointing at, in a formula, a legend or a figure. */
export const litRole = signal<Role | null>(null);

/** Follows the system's theme, and gives the style sheets the colors as `--ink` and so on. */
export function followSystemTheme(): void {
  const query = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): void => {
    dark.value = query.matches;
    for (const name of Object.keys(light) as Color[]) {
      document.documentElement.style.setProperty(`--${name}`, palette.value[name]);
    }
  };
  query.addEventListener("change", apply);
  apply();
}

/** A named color, or the color of a class by its index. */
export type Paint = Color | number;

export function colorOf(colors: Palette, paint: Paint): string {
  if (typeof paint === "string") return colors[paint];
  return paint < 0 ? colors.data : colors.classes[paint % colors.classes.length];
}

export function roleOf(paint: Paint | undefined): Role | null {
  return roles.find((role) => role === paint) ?? null;
}
