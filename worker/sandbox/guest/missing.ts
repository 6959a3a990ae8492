// Whatever is not here says so, by name.

export class MissingFeature extends Error {
  readonly feature: string;

  constructor(feature: string) {
    super(`The sandbox does not have ${feature}. To run on real Node, use the slide2048 command.`);
    this.feature = feature;
  }
}

/** What code looks for on any object, without needing it. */
const PROBES = /^(_.*|then|toJSON|default|browser|isTTY|columns)$/;

function standIn(feature: string): unknown {
  const refuse = (): never => {
    throw new MissingFeature(feature);
  };
  return new Proxy(class {}, { apply: refuse, construct: refuse, get: refuse });
}

/** Makes the members that an object lacks throw when they are used. */
export function partial<Part extends object>(name: string, part: Part): Part {
  const rest = new Proxy(Object.getPrototypeOf(part), {
    get: (inherited, key, self) =>
      typeof key === "symbol" || key in inherited || PROBES.test(key)
        ? Reflect.get(inherited, key, self)
        : standIn(`${name}.${key}`),
  });
  return Object.setPrototypeOf(part, rest);
}

const NODE_GLOBALS =
  /^'?(fetch|URL|URLSearchParams|Intl|WebAssembly|crypto|AbortController|Blob|Event|EventTarget|ReadableStream|Atomics|atob|btoa|navigator)'? is not defined/;

export function featureMissedBy(error: unknown): string | undefined {
  if (error instanceof MissingFeature) return error.feature;
  return error instanceof ReferenceError ? NODE_GLOBALS.exec(error.message)?.[1] : undefined;
}
