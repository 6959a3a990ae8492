import type { Fault } from "../core/grade/index.ts";

/** Thrown through QuickJS, which cannot catch it. */
export class Halt {
  readonly fault?: Fault;

  constructor(fault?: Fault) {
    this.fault = fault;
  }
}

export function halt(fault?: Fault): never {
  throw new Halt(fault);
}
