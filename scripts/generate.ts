// Turns the built engine into what the library imports: its code, its limits and the types of its
// parameter tables.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { instantiate, unwrap } from "../wasm/library/module.ts";
import type { Description, Spec } from "../wasm/library/types.ts";

const folder = new URL("../wasm/library/generated/", import.meta.url);
const output = "build/wasm/wasm";
const built = (name: string): Buffer<ArrayBuffer> => readFileSync(`${output}/${name}`);
const write = (name: string, contents: string | Buffer): void =>
  writeFileSync(new URL(name, folder), contents);

function typeOf(spec: Spec): string {
  const choice = spec.choices.map(({ key }) => JSON.stringify(key)).join(" | ");
  const types = {
    number: "number",
    count: "number",
    flag: "boolean",
    vector: "Row",
    matrix: "Rows",
    choice,
  };
  return types[spec.kind] + (spec.automatic ? ' | "auto"' : "");
}

function members(specs: Spec[], optional: boolean): string {
  const member = (spec: Spec): string =>
    `    /** ${spec.help} */\n    ${spec.key}${optional || spec.kind === "vector" || spec.kind === "matrix" ? "?" : ""}: ${typeOf(spec)};\n`;
  return specs.map(member).join("");
}

function parameterTypes({ networks }: Description): string {
  const perNetwork = (type: (network: Description["networks"][string]) => string): string =>
    Object.entries(networks)
      .map(([name, network]) => `  "${name}": ${type(network)};\n`)
      .join("");
  const generator = ([name, specs]: [string, Spec[]]): string =>
    `{\n    generator: "${name}";\n${members(specs, true)}  }`;
  return `import type { Row, Rows } from "../values.ts";

export interface Params {
${perNetwork(({ params }) => `{\n${members(params, false)}  }`)}}

export interface Generators {
${perNetwork(({ generators }) => Object.entries(generators).map(generator).join(" | ") || "never")}}
`;
}

mkdirSync(folder, { recursive: true });
const wasm = built("engine.wasm");
write("engine.wasm", wasm);
write("bytes.js", `export const base64 = "${wasm.toString("base64")}";\n`);
write("bytes.d.ts", "export const base64: string;\n");
// Emscripten's own ES module output refers to import.meta, which a classic worker cannot.
const glue = built("engine.js")
  .toString()
  .replace(/if ?\(typeof exports[\s\S]*$/, "");
write("engine.js", `${glue}\nexport default createEngine;\n`);
write(
  "engine.d.ts",
  'declare const create: import("../module.ts").CreateModule;\nexport default create;\n',
);

const { default: create } = await import(new URL("engine.js", folder).href);
const module = await instantiate(create, await WebAssembly.compile(wasm));
const description = unwrap<Description>(module.describe());
write("limits.ts", `export const limits = ${JSON.stringify(description.limits)};\n`);
for (const network of Object.keys(description.networks)) {
  // A quick build has only the whole engine, which then stands in for each network's module.
  const name = `engine-${network}.wasm`;
  write(name, existsSync(`${output}/${name}`) ? built(name) : wasm);
}
write("params.ts", parameterTypes(description));
