import fc from "fast-check";

fc.configureGlobal({ seed: 2048, numRuns: 300 });
