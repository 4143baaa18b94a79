import { defineConfig } from "vite";
import { engineLicenses, importedBy, licenseFile, packageLicenses } from "../scripts/licenses.ts";

export default defineConfig({
  plugins: [
    licenseFile([...engineLicenses(), ...packageLicenses(importedBy("wasm/library/**/*.ts"))]),
  ],
  build: {
    lib: { entry: "wasm/library/trefoil.ts", formats: ["es"], fileName: "trefoil" },
    outDir: "dist/lib",
    target: "es2022",
  },
});
