import { globSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";

interface License {
  name: string;
  license: string;
  text: string;
}

const read = (path: string): string => readFileSync(path, "utf8");

/** Packages that reach the page through the build, without an import. */
const unimported = ["inter-ui", "@fontsource/stix-two-math", "workbox-precaching"];

function importedPackages(): string[] {
  const sources = globSync("{web,wasm/library}/**/*.{ts,tsx}", {
    exclude: ["web/plugins/*", "web/vite.config.ts"],
  });
  const imports = sources.flatMap((path) => [
    ...read(path).matchAll(/(?:from |import\()"((?:@[\w-]+\/)?[a-z][\w-]*)["/]/g),
  ]);
  return imports.map(([, name]) => name);
}

/** The license of each package that the page uses, and of those that they use in turn. */
function licenses(): License[] {
  const names = new Set([...importedPackages(), ...unimported]);
  const found: License[] = [];
  for (const name of names) {
    const { license, dependencies = {} } = JSON.parse(read(`node_modules/${name}/package.json`));
    for (const dependency of Object.keys(dependencies))
      if (!dependency.startsWith("@types/")) names.add(dependency);
    found.push({
      name,
      license,
      text: globSync(`node_modules/${name}/[Ll][Ii][Cc][Ee][Nn]*`).map(read).join("\n"),
    });
  }
  return found.sort((a, b) => a.name.localeCompare(b.name));
}

/** Provides the module "virtual:licenses", for the page of credits. */
export function bundledLicenses(): Plugin {
  const id = "virtual:licenses";
  return {
    name: "bundled-licenses",
    resolveId: (source) => (source === id ? `\0${id}` : null),
    load: (source) =>
      source === `\0${id}` ? `export default ${JSON.stringify(licenses())};` : null,
  };
}
