/** Made by .scripts/build/pages.mjs. */
declare module "virtual:injected-script" {
  const script: string;
  export default script;
}
