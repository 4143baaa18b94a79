import { rgb } from "d3-color";
import { Geometry, Mesh, Program, Renderer } from "ogl";
import type { Palette } from "../palette.ts";
import type { Camera } from "./camera.ts";
import { cornerRadius, type Terrain, trianglesOf, verticesOf } from "./mesh.ts";

const vertex = `#version 300 es
in vec3 position;
in vec4 color;
uniform mat4 camera;
out vec4 paint;
out vec3 place;
void main() {
  paint = color;
  place = position;
  gl_Position = camera * vec4(position, 1.0);
}`;

// A line is as wide on screen wherever it runs, and level ground has none.
const fragment = `#version 300 es
precision highp float;
in vec4 paint;
in vec3 place;
uniform vec3 ink, chalk;
uniform float contours, waterline, pixel, depth;
out vec4 shown;
float line(float gap, float slope, float width) {
  float pixels = abs(gap) / max(slope, 1e-9);
  return smoothstep(1.5e-5, 8e-5, slope) * (1.0 - smoothstep(width * pixel - 0.7, width * pixel + 0.7, pixels));
}
void main() {
  float slope = length(vec2(dFdx(place.z), dFdy(place.z)));
  float inside = length(max(abs(place.xy) - vec2(1.0, depth) + ${cornerRadius}, 0.0)) - ${cornerRadius};
  float rim = line(inside, length(vec2(dFdx(inside), dFdy(inside))), 1.2);
  float level = line(mod(place.z, contours) - contours / 2.0, slope, 0.45);
  vec3 top = mix(paint.rgb, chalk, max(0.34 * level, 0.85 * rim));
  top = mix(top, ink, 0.92 * line(place.z - waterline, slope, 1.15));
  shown = vec4(mix(paint.rgb, top, paint.a), 1.0);
}`;

interface Painter {
  renderer: Renderer;
  program: Program;
  /** By the size of their grid. */
  meshes: Map<string, Mesh>;
}

/** One context serves every figure, since browsers allow only a few. Null without WebGL 2. */
let painter: Painter | null | undefined;

function start(): Painter | null {
  const canvas = document.createElement("canvas");
  if (!canvas.getContext("webgl2", { antialias: true })) return null;
  const renderer = new Renderer({ canvas, alpha: true });
  const uniforms = Object.fromEntries(
    ["camera", "ink", "chalk", "contours", "waterline", "pixel", "depth"].map((name) => [
      name,
      { value: 0 },
    ]),
  );
  return {
    renderer,
    program: new Program(renderer.gl, { vertex, fragment, uniforms }),
    meshes: new Map(),
  };
}

function current(): Painter | null {
  if (painter === undefined || painter?.renderer.gl.isContextLost()) painter = start();
  return painter;
}

export const hasWebGl = (): boolean => current() !== null;

const levels = (color: string): number[] => Object.values(rgb(color)).slice(0, 3);

/** The lit slab as the camera sees it, at `ratio` pixels to one. The next call paints over it. */
export function paintTerrain(
  terrain: Terrain,
  camera: Camera,
  colors: Palette,
  ratio: number,
): HTMLCanvasElement {
  const { renderer, program, meshes } = current() as Painter;
  const dark = levels(colors.card)[0] < 128;
  const { position, color } = verticesOf(terrain, levels(dark ? colors.chosen : colors.grid));
  const size = `${terrain.heights.rows} ${terrain.heights.columns}`;
  const mesh =
    meshes.get(size) ??
    new Mesh(renderer.gl, {
      program,
      geometry: new Geometry(renderer.gl, {
        position: { size: 3, data: position },
        color: { size: 4, data: color },
        index: { data: trianglesOf(terrain.heights) },
      }),
    });
  meshes.set(size, mesh);
  for (const [name, data] of Object.entries({ position, color }))
    Object.assign(mesh.geometry.attributes[name], { data, needsUpdate: true });
  const { contours = 1e3, waterline = 1e3 } = terrain;
  const [ink, chalk] = [colors.ink, dark ? colors.muted : colors.card].map((css) =>
    levels(css).map((level) => level / 255),
  );
  for (const [name, value] of Object.entries({
    camera: camera.matrix,
    ink,
    chalk,
    depth: terrain.depth,
    contours,
    waterline,
    pixel: ratio,
  }))
    program.uniforms[name].value = value;
  const [width, height] = [camera.box.width, camera.box.height].map((side) =>
    Math.max(1, Math.round(side * ratio)),
  );
  if (renderer.width !== width || renderer.height !== height) renderer.setSize(width, height);
  renderer.render({ scene: mesh, sort: false, frustumCull: false });
  return renderer.gl.canvas;
}
