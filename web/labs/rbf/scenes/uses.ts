import { type Scene, worded } from "../../../shell/lab.ts";
import { counted } from "../../../ui/format.ts";
import { lazy } from "../../../ui/Lazy.tsx";
import { recipe, tryThese } from "./basics.ts";

const group = "uses";

export const uses: Scene[] = [
  {
    id: "digits",
    name: "Digits",
    group: "data",
    title: "Reading handwritten digits",
    caption:
      "Each center is a picture: the mean of the digits nearest to it. Draw a digit of your own, and watch it being read.",
    recipe: recipe(
      { set: "digits" },
      { centers: 72, widthScale: 2, ridge: 0.001, scaling: "none" },
    ),
    Stage: lazy(() => import("../views/scenes/Digits.tsx"), "Digits"),
    credits: ["digits"],
  },
  {
    id: "mackey-glass",
    name: "Chaos",
    group,
    ...worded(
      recipe(
        { generator: "mackeyGlass" },
        { centerMethod: "greedy", centers: 100, width: 0.9, ridge: 1e-8 },
      ),
      ({ params }) => ({
        title: "A chaotic series, 85 steps ahead",
        caption: `From four past values of the synthetic Mackey-Glass series, a network of ${counted(Number(params.centers), "unit")}, picked greedily, sees far ahead. A linear forecast cannot.`,
      }),
    ),
    display: { span: 400 },
  },
  {
    id: "sunspots",
    name: "Sunspots",
    group: "data",
    title: "Next year's sunspots",
    caption:
      "From the last nine years. The network beats repeating last year's number, and is about as good as linear regression. Turn its linear term off, and the units alone do worse.",
    recipe: recipe({ set: "sunspots", lags: 9, horizon: 1 }),
    display: { span: 130, origin: 1700, time: "year" },
    credits: ["sunspots"],
  },
  {
    id: "weather",
    name: "Weather",
    group: "data",
    title: "Tomorrow's high in Seattle",
    caption:
      "From two days of weather. The network is about as good as linear regression here, and both only just beat “same as today”.",
    recipe: recipe({ set: "seattle", lags: 2, horizon: 1 }),
    display: { span: 150, time: "day, from 1 January 2012" },
    credits: ["seattle-weather"],
  },
  {
    id: "power",
    name: "Power load",
    group: "data",
    title: "Synthetic power load, three hours ahead",
    caption:
      "The load is made up: daily peaks, quiet weekends and drifting weather. The network learns the shape of a day better than linear regression.",
    recipe: recipe(
      { generator: "powerLoad" },
      { centers: 60, widthRule: "nearest", widthScale: 2, ridge: 0.001 },
    ),
    display: { span: 168, time: "hour" },
  },
  {
    id: "control",
    name: "Control",
    group,
    title: "Steering a nonlinear plant",
    caption:
      "The network learns which control takes a synthetic plant from one output to the next, then steers it. A linear controller misses.",
    recipe: recipe(
      { generator: "plant" },
      { centers: 50, widthScale: 1.5, ridge: 0.0001, rounds: 20 },
    ),
    Stage: lazy(() => import("../views/scenes/Control.tsx"), "Control"),
  },
  {
    id: "audio",
    name: "Audio",
    group,
    title: "Restoring a distorted sound",
    caption:
      "Synthetic chords went through an echo and an overdriven amplifier. The network learns to undo both on the first half, and restores the second.",
    recipe: recipe({ generator: "audio" }, { centers: 60, widthScale: 3, ridge: 1e-6, rounds: 10 }),
    Stage: lazy(() => import("../views/scenes/Sound.tsx"), "Sound"),
    display: { side: "baselines" },
  },
  {
    id: "picture",
    name: "Picture",
    group,
    title: "Filling in missing pixels",
    caption:
      "A unit sits on every pixel that is left, and each gap gets their weighted average. That beats copying the nearest pixel.",
    recipe: recipe(
      { set: "cat", generator: "pixelGrid" },
      { centerMethod: "all", solver: "average", widthRule: "fixed", width: 0.8, scaling: "none" },
    ),
    Stage: lazy(() => import("../views/scenes/Pictures.tsx"), "Picture"),
    controls: tryThese("data.missing", { key: "width", min: 0.3, max: 5 }),
    display: { side: "baselines" },
    pace: 4,
    credits: ["cat"],
  },
  {
    id: "video",
    name: "Video",
    group,
    ...worded(
      recipe(
        { generator: "clip" },
        { centerMethod: "all", widthRule: "fixed", width: 3.5, ridge: 1e-6, scaling: "none" },
      ),
      ({ data }) => ({
        title: "Filling in missing frames",
        caption: `The input is the time, and every pixel of a synthetic clip is an output. From one frame in ${data.every ?? 4}, the network makes the others.`,
      }),
    ),
    Stage: lazy(() => import("../views/scenes/Pictures.tsx"), "Clip"),
    controls: tryThese("data.every", { key: "width", min: 1, max: 20 }),
    display: { side: "baselines" },
    pace: 4,
  },
];
