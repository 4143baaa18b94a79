import { defineConfig } from "vite";
import { importedBy, licenseFile, packageLicenses } from "../scripts/licenses.ts";

// The command is bundled, so that the package has no dependencies.
export default defineConfig({
  plugins: [licenseFile(packageLicenses(importedBy("bin/*.ts")))],
  publicDir: false,
  ssr: { noExternal: true },
  build: { ssr: "bin/trefoil.ts", outDir: "dist/bin", target: "node20" },
});
