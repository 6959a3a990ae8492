// This folder runs inside QuickJS, beside the submission, and stands in for Node. Here is all that it can reach outside,
// and how it reports what it lacks.

export const PROGRAM_FILE = "solution.js";
/** The one missing feature that is a fault of its own kind. */
export const WRITING_TO_FILES = "writing to files";

/** Any text of the program's crosses as JSON, which has no NUL. */
export interface GuestHost {
  source(): string;
  inputText(): string;
  inputBytes(): ArrayBuffer;
  /** Another file of the submission, by its path from the program's folder. JSON's null if there is none. */
  readFile(path: string): string;
  evaluate(json: string, file: string, isModule: boolean): unknown;
  runJobs(): void;
  hook(
    trackRejection: (promise: object, reason: unknown, isHandled: boolean) => void,
    sourceOfModule: (name: string) => string,
    currentPlace: () => string,
  ): void;
  write(descriptor: number, json: string): void;
  miss(feature: string): void;
  end(ending: "exit" | "syntax" | "memory" | "missing", detail: string | number): never;
}

declare global {
  /** The parameter of the function that the build wraps the guest in. */
  const host: GuestHost;
}

/** Whatever the stand-in lacks is reported by name, also if the program catches the error. */
export class MissingFeature extends Error {
  readonly feature: string;

  constructor(feature: string) {
    super(`The sandbox does not have ${feature}. To run on real Node, use the slide2048 command.`);
    this.feature = feature;
    host.miss(feature);
  }
}

const otherOption = (options: object, known: string[]) =>
  Object.entries(options).find(([name, value]) => value !== undefined && !known.includes(name))?.[0];

/** For a function whose result would be wrong if it ignored an option. */
export function refuseOptions(name: string, options: object, known: string[]): void {
  const other = otherOption(options, known);
  if (other) throw new MissingFeature(`the option ${other} of ${name}`);
}

/** For one whose options change only a layout. Debugging with it must not stop a program. */
export function noteOptions(name: string, options: object, known: string[]): void {
  const other = otherOption(options, known);
  if (other) host.miss(`the option ${other} of ${name}`);
}

/** What code looks for on any object, without needing it. */
const PROBES = /^(_.*|\d+|then|toJSON|default|browser|isTTY|columns)$/;
/** By a member's own name, its full one. */
const missed = new Map<string, string>();

function miss(key: string, feature: string): void {
  if (missed.has(key)) return;
  missed.set(key, feature);
  host.miss(feature);
}

/** A member that the object lacks is undefined, so that a test for it takes the other branch. It is only noted. */
export function partial<Part extends object>(name: string, part: Part): Part {
  const rest = new Proxy(Object.create(Object.getPrototypeOf(part)), {
    get(inherited, key, self) {
      if (typeof key === "string" && !(key in inherited) && !PROBES.test(key)) miss(key, `${name}.${key}`);
      return Reflect.get(inherited, key, self);
    },
  });
  return Object.setPrototypeOf(part, rest);
}

/** The same for an object to which programs add names of their own. Only `keys`, which Node has, are noted. */
export function lacks(prefix: string, owner: object, keys: string): void {
  for (const key of keys.split(/\s+/))
    Object.defineProperty(owner, key, {
      configurable: true,
      get: () => miss(key, prefix + key),
      set(value) {
        Object.defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
      },
    });
}

/** `line` is where the error was thrown. */
export function featureMissedBy(error: unknown, line: string): string | undefined {
  if (error instanceof MissingFeature) return error.feature;
  const words = error instanceof TypeError ? line.split(/[^\w$]+/) : [];
  return words.map((word) => missed.get(word)).find(Boolean);
}
