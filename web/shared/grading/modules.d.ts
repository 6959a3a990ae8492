declare module "pyodide/pyodide.asm.mjs" {
  const createPyodideModule: NonNullable<import("pyodide").PyodideConfig["createPyodideModule"]>;
  export default createPyodideModule;
}

/** Made by .scripts/build/python.mjs. */
declare module "virtual:python-files" {
  const files: Record<"script" | "wasm" | "library", { url: string; bytes: number }>;
  export default files;
}

/** Made by .scripts/build/pages.mjs. */
declare module "virtual:injected-script" {
  const script: string;
  export default script;
}
