import type { Plugin } from "vite";
import {
  engineLicenses,
  importedBy,
  type License,
  packageLicenses,
} from "../../scripts/licenses.ts";

/** Packages that reach the page through the build, without an import. */
const unimported = ["inter-ui", "@fontsource/stix-two-math", "workbox-precaching"];

function licenses(): License[] {
  const imported = importedBy("{web,wasm/library}/**/*.{ts,tsx}", ["web/plugins/*"]);
  return [...engineLicenses(), ...packageLicenses([...imported, ...unimported])];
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
