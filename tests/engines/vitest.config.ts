import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["tests/engines/*.check.ts"], testTimeout: 600_000, hookTimeout: 300_000 },
});
