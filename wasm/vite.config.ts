import { defineConfig } from "vite";

export default defineConfig({
  build: {
    lib: { entry: "wasm/library/trefoil.ts", formats: ["es"], fileName: "trefoil" },
    license: { fileName: "LICENSES.md" },
    outDir: "dist/lib",
    target: "es2022",
  },
});
