import { defineConfig } from "vite";

// The command is bundled, so that the package has no dependencies.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: { ssr: "bin/trefoil.ts", outDir: "dist/bin", target: "node20" },
});
