// Loads a student's JavaScript file and calls its functions. It runs in Node and in the sandbox.
// It knows nothing of the puzzle. protocol.ts describes the requests and the replies.
// The student's code stands above this text, in `module.exports`, so that its lines keep their numbers.
// biome-ignore-all lint/style/noRestrictedGlobals: the core never runs this file; it hands the text to a runner.
(([loadFile, ...neighbours]) => {
  const fs = require("node:fs");
  const [settings, ...requests] = fs
    .readFileSync(0, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const { limits, isProbe } = settings;
  const { stringify } = JSON;
  const later = setImmediate;
  const exit = process.exit.bind(process);
  const reply = (value) => fs.writeSync(1, `${settings.mark}${stringify(value)}\n`);
  const ignore = () => {};
  const stop = (why) => {
    throw new Error(why);
  };

  // The meter counts the turns of the student's loops, and how often the code prints or waits. See LIMITS in protocol.ts.

  let meter;
  function begin(task, isShort, patience) {
    meter = { task, isShort, patience, left: limits.turns, stretch: limits.turns };
  }
  function watch(line) {
    if (meter.isShort) stop("it did not end");
    meter.loops ??= new Map();
    meter.loops.set(line, (meter.loops.get(line) ?? 0) + 1);
    if (meter.left >= -limits.watchedTurns) return;
    // Of the loops that still turn, the outer one turns least often.
    const [[outer]] = [...meter.loops].sort((a, b) => a[1] - b[1] || a[0] - b[0]);
    reply({ busy: meter.task, file: settings.fileName, line: outer });
    meter.loops.clear();
    meter.stretch *= 4;
    meter.left = meter.stretch;
  }
  function spend(cost) {
    meter.patience -= cost;
    if (meter.patience >= 0) return;
    Object.assign(meter, { isShort: true, left: 0 });
    stop("it did not end");
  }

  /** By step: what kept it from running as it would for a player. */
  const troubles = new Map();
  const noteTrouble = (step, trouble) => troubles.set(step, { ...troubles.get(step), ...trouble });
  function needPlayer() {
    if (!meter.needsPlayer && typeof meter.task === "number") noteTrouble(meter.task, { needsPlayer: true });
    meter.needsPlayer = true;
  }
  function wait() {
    needPlayer();
    spend(limits.waitCost);
  }

  // The world that a game expects.

  /** Anything from a browser or a missing package. Whatever is done with it does nothing. */
  const makeStandIn = (onCall) =>
    // biome-ignore lint/complexity/useArrowFunction: a class cannot extend an arrow function.
    new Proxy(function () {}.bind(), {
      get: (_, key) => needPlayer() ?? (key in FACTS ? FACTS[key] : standIn),
      set: () => true,
      apply: (_, __, args) => wait() ?? onCall(...args) ?? standIn,
      construct: (_, __, made) => (made === standIn ? standIn : Object.create(made.prototype)),
    });
  const onLoad = [];
  const runOnLoad = (handler) => void onLoad.push([meter.task, handler]);
  const whenReady = makeStandIn(runOnLoad);
  const standIn = makeStandIn((event, handler) => {
    if (event === "load" || event === "DOMContentLoaded") runOnLoad(handler);
  });
  /** A class that extends a stand-in inherits whatever it does not set itself. */
  const inherited = new Proxy(
    {},
    { get: (plain, key) => (key in plain || settings.members.includes(key) ? plain[key] : standIn[key]) },
  );
  /** It is empty, so that loops over its parts end. */
  const FACTS = {
    __proto__: null,
    [Symbol.toPrimitive]: () => 0,
    [Symbol.iterator]: () => [].values(),
    length: 0,
    firstChild: null,
    lastChild: null,
    hasChildNodes: () => false,
    getItem: () => null,
    ready: whenReady,
    prototype: inherited,
    toJSON: undefined,
  };

  let printsLeft = 0;
  const toLog =
    (print) =>
    (...values) => {
      spend(1);
      if (printsLeft-- > 0) print(...values);
    };

  /** What the code has put off. It runs only while a promise is waited for, and then with no delay. */
  let timers = [];
  let now = 0;
  function enqueue(timer) {
    wait();
    timer.due = now + timer.delay;
    timers.splice(timers.findLastIndex(({ due }) => due <= timer.due) + 1, 0, timer);
    return timer;
  }
  function setTimer(callback, delay, args, repeats) {
    const timer = { delay: Number(delay) || 0, repeats, run: () => callback(...args), unref: () => timer };
    return enqueue(timer);
  }
  function runNextTimer() {
    const timer = timers.shift() ?? needPlayer() ?? stop("its promise waits for something that never happens");
    now = timer.due;
    if (timer.repeats) enqueue(timer);
    timer.run();
  }
  const sleep = (delay, value) => new Promise((resolve) => setTimer(resolve, delay, [value]));
  const timing = {
    setTimeout: (callback, delay, ...args) => setTimer(callback, delay, args),
    setInterval: (callback, delay, ...args) => setTimer(callback, Math.max(1, delay || 0), args, true),
    setImmediate: (callback, ...args) => setTimer(callback, 0, args),
    requestAnimationFrame: (callback) => setTimer(callback, 16, [now + 16]),
  };
  timing.setTimeout[Symbol.for("nodejs.util.promisify.custom")] = sleep;
  timing.setImmediate[Symbol.for("nodejs.util.promisify.custom")] = (value) => sleep(0, value);
  for (const name of ["clearTimeout", "clearInterval", "clearImmediate", "cancelAnimationFrame"])
    timing[name] = (cleared) => {
      timers = timers.filter((timer) => timer !== cleared);
    };

  const WAITING = Symbol();
  const pause = () => new Promise((resolve) => later(resolve, WAITING));
  async function settle(promise) {
    for (;;) {
      const result = await Promise.race([promise, pause()]);
      if (result !== WAITING) return result;
      runNextTimer();
    }
  }

  function replaceTheWorld() {
    const ask = () => wait() ?? stop("there is nobody to ask");
    const world = {
      ...Object.fromEntries(settings.browserNames.map((name) => [name, standIn])),
      ...timing,
      window: globalThis,
      self: globalThis,
      $: whenReady,
      jQuery: whenReady,
      prompt: ask,
      confirm: ask,
    };
    for (const [name, value] of Object.entries(world))
      Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
    Object.defineProperty(globalThis, "onload", { set: (handler) => needPlayer() ?? runOnLoad(handler) });
    const print = toLog(console.error.bind(console));
    for (const name of ["log", "info", "debug", "dir", "table", "warn", "error"]) console[name] = print;
    console.clear = console.assert = () => spend(1);
    process.stdout.write = toLog(process.stderr.write.bind(process.stderr));
    process.exit = () => stop("process.exit() was called");
    process.argv.length = 2;
    // What the file begins as it loads may go on, and fail, while we wait for something else.
    process.on("uncaughtException", ignore).on("unhandledRejection", ignore);
  }

  // Loading. A step is one statement at the top of a file, or of a function that wraps the file.

  /** The functions of Node and of packages, which are never the move. */
  const foreign = new Set([standIn, whenReady]);
  /** What the student's other modules export. */
  const imported = new Set();
  function requireForStudent(name) {
    const exported = /^(node:)?timers\/promises$/.test(name) ? { setTimeout: sleep } : require(name);
    for (const value of [exported, ...Object.values(exported)]) (name.startsWith(".") ? imported : foreign).add(value);
    return exported;
  }

  /** Undefined for a `let` or a `const` whose statement has not run. */
  function read(get) {
    try {
      return get();
    } catch {
      return undefined;
    }
  }

  let builtIn;
  let declared;
  let wrappers;
  let waits = 0;
  let isLoaded = false;

  /** What the rewritten file calls: see rewrite.ts. */
  const loader = {
    meta: { url: `file://${__filename}`, dirname: __dirname },
    standIn,
    turn(line) {
      if (--meter.left < 0) watch(line);
    },
    // A wrapper may be called again once the file has loaded. Then it is a function like any other.
    begin: (step) => isLoaded || begin(step, step >= settings.runawayStep, limits.patience),
    /** Gives the value of a definition that failed. */
    fail(step, error) {
      if (isLoaded) throw error;
      noteTrouble(step, { error: String(error).split("\n")[0].slice(0, 200) });
      return error?.code === "MODULE_NOT_FOUND" ? standIn : undefined;
    },
    define(step, makeValue) {
      loader.begin(step);
      try {
        return makeValue();
      } catch (error) {
        return loader.fail(step, error);
      }
    },
    defineLater: (step, makeValue) => loader.define(step, makeValue).catch((error) => loader.fail(step, error)),
    wait(promise) {
      waits++;
      return settle(promise).finally(() => waits--);
    },
    ask: () => prompt(),
    import: (name) => {
      const exported = requireForStudent(name);
      return { default: exported, ...exported };
    },
    orStandIn: (get) => read(get) ?? needPlayer() ?? standIn,
    declare(level, getters) {
      for (const [name, get] of Object.entries(getters)) declared[level].set(name, get);
    },
    /** In a page, a script's names are the global object's. */
    share(name, get, set) {
      const property = { get: () => read(get), set: (value) => read(() => set(value)), configurable: true };
      if (!builtIn.has(name)) Object.defineProperty(globalThis, name, property);
    },
    wrapper(step, body) {
      wrappers.set(step, body);
      return body;
    },
    enter: (step) => wrappers.delete(step),
  };

  const globals = () =>
    Object.getOwnPropertyNames(globalThis).flatMap((name) => (builtIn.has(name) ? [] : [[name, globalThis[name]]]));
  const isFunction = (value) => typeof value === "function" && !foreign.has(value) && !/^class\b/.test(value);

  /** Each is run as a part of the step that gave it. */
  async function runHandlers(handlers) {
    for (const [step, handler] of handlers) {
      if (typeof handler === "function") loader.define(step, () => handler.call(globalThis, standIn, standIn, standIn));
      while (waits > 0) await pause();
    }
  }

  /** Resolves to the values by name: an exported one hides a global one, and that hides one inside a wrapper. */
  async function loadValues(load, isNeighbour) {
    declared = { inner: new Map(), top: new Map(), exported: new Map() };
    wrappers = new Map();
    const before = new Map(globals());
    const own = { exports: {} };
    const valuesAt = (level) => [...declared[level]].map(([name, get]) => [name, read(get)]);
    const values = () => {
      const { exports } = own;
      const byDefault = typeof exports === "function" ? [[exports.name || "default", exports]] : [];
      const outer = [
        ...globals().filter(([name, value]) => !before.has(name) || before.get(name) !== value),
        ...valuesAt("top"),
        ...valuesAt("exported"),
        ...byDefault,
        ...Object.entries(exports ?? {}).map(([name, value]) => [name, value, exports]),
      ].filter(([, value]) => value !== undefined);
      return new Map([
        ...valuesAt("inner").map(([name, value]) => [name, { value, isInner: true }]),
        ...outer.map(([name, value, owner]) => [name, { value, owner }]),
      ]);
    };

    read(() => load(loader, own.exports, own, requireForStudent));
    while (waits > 0) await pause();
    if (isNeighbour) return undefined;
    await runHandlers(onLoad);
    if ([...values().values()].some(({ value }) => isFunction(value))) return values();
    // The functions may be in a wrapper that nothing here calls, such as that of `define([], function () { … })`.
    for (const step of wrappers.keys()) noteTrouble(step, { error: "its function was not called" });
    await runHandlers(wrappers);
    return values();
  }

  function survey(values) {
    const functions = [];
    const constants = [];
    const containers = [];
    const firstNames = new Map();
    for (const [name, { value, isInner }] of values) {
      if (isFunction(value)) {
        if (!firstNames.has(value)) firstNames.set(value, name);
        const firstName = firstNames.get(value);
        functions.push({ name, text: String(value), firstName, isInner, isImported: imported.has(value) });
        continue;
      }
      const isContainer = !foreign.has(value) && value instanceof Object;
      const hasMembers = isContainer && !Array.isArray(value) && !ArrayBuffer.isView(value);
      if (isContainer) containers.push(name);
      constants.push([name], ...(hasMembers ? Object.keys(value).slice(0, 100) : []).map((key) => [name, key]));
    }
    return { functions, constants, containers, troubles: [...troubles] };
  }

  // Calling.

  const FRAME = /^\s*at (?:(\S+)[^(]* \()?(.+?):(\d+)(?::\d+)?\)?$/;
  const framesOf = (error) =>
    String(error?.stack)
      .split("\n")
      .map((line) => FRAME.exec(line.slice(0, 500)))
      .filter(Boolean);
  const ownFile = framesOf(new Error())[0][2];

  function failure(error) {
    const frames = framesOf(error)
      .filter(([, , file, line]) => (file === ownFile ? line <= settings.lineCount : /\.[cm]?js$/.test(file)))
      .map(([, name = "<anonymous>", file, line]) => ({
        name,
        file: file === ownFile ? settings.fileName : file.split(`${__dirname}/`).pop(),
        line: Number(line),
      }));
    const message = String(error).slice(0, 1000);
    const trace = frames.slice(0, 10).map(({ name, file, line }) => `    at ${name} (${file}:${line})`);
    return { error: [message, ...trace].join("\n"), message, file: frames[0]?.file, line: frames[0]?.line };
  }

  /** The members that the current call has asked of a list, a number or a word, and that those do not have. */
  const lacks = new Set();
  function watchMembers() {
    for (const { prototype } of [Array, Number, String]) {
      const get = (plain, key) => {
        const isIndex = typeof key === "string" && prototype !== Number.prototype && !/^[a-z_]/.test(key);
        if (typeof key === "string" && !isIndex && !(key in plain) && !/^(then|toJSON|stack|undefined)$/.test(key))
          lacks.add(key);
        return plain[key];
      };
      Object.setPrototypeOf(prototype, new Proxy({}, { get }));
    }
  }

  /** As JSON can hold it. What is no number, truth value, list or record becomes text. */
  function plain(value, depth = 0) {
    if (Number.isFinite(value) || typeof value === "boolean") return value;
    if (typeof value === "string") return stringify(value.slice(0, 40));
    if (typeof value !== "object" || value === null) return String(value).slice(0, 40);
    if (depth === 4) return "…";
    if (!Array.isArray(value) && !ArrayBuffer.isView(value)) {
      const entries = Object.entries(value).slice(0, 100);
      return Object.fromEntries(entries.map(([key, item]) => [key, plain(item, depth + 1)]));
    }
    const items = [];
    for (let at = 0; at < value.length && at < 100; at++) items.push(plain(value[at], depth + 1));
    return items;
  }

  /** A promise only if the function gives one, so that nothing else runs between plain calls. */
  function call(values, name, args) {
    const { value: callee, owner } = values.get(name) ?? {};
    if (typeof callee !== "function") throw new ReferenceError(`there is no function called ${name}`);
    const constantAt = ([first, member]) => (member ? values.get(first).value[member] : values.get(first).value);
    const argument = args.find(Array.isArray);
    const outcomeOf = (result) => ({ returned: plain(result), argument: result === argument ? null : plain(argument) });
    const given = args.map((one) => (typeof one === "object" && one !== argument ? constantAt(one.path) : one));
    timers = [];
    const returned = callee.apply(owner, given);
    return returned instanceof Promise ? settle(returned).then(outcomeOf) : outcomeOf(returned);
  }

  async function answer(values) {
    printsLeft = isProbe ? 0 : limits.prints;
    if (isProbe) watchMembers();
    for (const [request, { name, calls }] of requests.entries()) {
      const outcomes = [];
      for (const args of calls) {
        begin([request, outcomes.length], isProbe, isProbe ? limits.patience : Number.POSITIVE_INFINITY);
        let outcome;
        try {
          outcome = call(values, name, args);
          if (outcome instanceof Promise) outcome = await outcome;
        } catch (error) {
          outcome = failure(error);
        }
        if (lacks.size > 0) outcome.lacks = [...lacks].slice(0, 5);
        lacks.clear();
        outcomes.push(outcome);
        if (outcome.error !== undefined && !isProbe) return reply({ request, outcomes });
      }
      reply({ request, outcomes });
    }
  }

  async function serve() {
    begin(undefined, true, limits.patience);
    replaceTheWorld();
    builtIn = new Set(Object.getOwnPropertyNames(globalThis));
    for (const load of neighbours) await loadValues(load, true);
    const values = await loadValues(loadFile);
    isLoaded = true;
    if (requests.length === 0) reply({ survey: survey(values) });
    else await answer(values);
  }
  serve().then(
    () => exit(0),
    () => exit(1),
  );
})(module.exports);
