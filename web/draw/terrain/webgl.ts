import { rgb } from "d3-color";
import { Geometry, Mesh, Program, Renderer } from "ogl";
import type { Palette } from "../palette.ts";
import type { Camera } from "./camera.ts";
import { type Terrain, trianglesOf, verticesOf } from "./mesh.ts";

const vertex = `#version 300 es
in vec3 position;
in vec4 color;
uniform mat4 camera;
out vec4 paint;
out float height;
void main() {
  paint = color;
  height = position.z;
  gl_Position = camera * vec4(position, 1.0);
}`;

// A line is as wide on screen wherever it runs, and level ground has none.
const fragment = `#version 300 es
precision highp float;
in vec4 paint;
in float height;
uniform vec3 ink;
uniform float contours, waterline, pixel;
out vec4 shown;
float line(float gap, float width) {
  float slope = fwidth(height) * pixel;
  return paint.a * smoothstep(2e-5, 2e-4, slope) * (1.0 - smoothstep(width - 0.6, width + 0.6, abs(gap) / max(slope, 1e-9)));
}
void main() {
  vec3 lined = mix(paint.rgb, ink, 0.14 * line(mod(height, contours) - contours / 2.0, 0.4));
  shown = vec4(mix(lined, ink, 0.9 * line(height - waterline, 1.1)), 1.0);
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
    ["camera", "ink", "contours", "waterline", "pixel"].map((name) => [name, { value: 0 }]),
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
  const { position, color } = verticesOf(terrain, levels(colors.grid));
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
  const ink = levels(colors.ink).map((level) => level / 255);
  for (const [name, value] of Object.entries({
    camera: camera.matrix,
    ink,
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
