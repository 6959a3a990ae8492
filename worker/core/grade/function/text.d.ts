// "?raw" imports a file as text. Vite knows this; .scripts/build.mjs and wrangler.toml teach it to the other builds.
declare module "*?raw" {
  const text: string;
  export default text;
}
