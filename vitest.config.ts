import { defineConfig } from "vitest/config";

const project = (name: string, include: string[], options = {}) => ({
  extends: true as const,
  test: { name, include, ...options },
});

export default defineConfig({
  test: {
    setupFiles: "test/support/setup.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Most tests wait for another process, so a worker for each core would leave cores idle.
    maxWorkers: "150%",
    projects: [
      // The source alone: no build, server, browser or compiler.
      project("unit", ["test/{core,http,web}/**/*.test.ts"], { isolate: false, exclude: ["**/*.browser.test.ts"] }),
      project("wasm", ["test/{kernel,sandbox}/**/*.test.ts"], { isolate: false }),
      project("cli", ["test/cli/**/*.test.ts"]),
      project("worker", ["test/routes/**/*.test.ts", "test/web/**/*.browser.test.ts"], {
        isolate: false,
        globalSetup: "test/support/global-setup.ts",
      }),
    ],
  },
});
