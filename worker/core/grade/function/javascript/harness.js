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
  const { stringify } = JSON;
  const later = setImmediate;
  const exit = process.exit.bind(process);
  const reply = (value) => fs.writeSync(1, `${settings.mark}${stringify(value)}\n`);

  // The turns of the student's loops are counted, so that a game or an endless loop can be stopped.
  let turnsLeft = 0;
  const stop = (why) => {
    throw new Error(why);
  };
  const spend = (turns) => {
    turnsLeft -= turns;
    if (turnsLeft < 0) stop("it did not end");
  };
  let { interaction } = settings.turns;
  const interact = () => spend(interaction);

  /** Anything from a browser. Whatever is done with it does nothing. */
  const standIn = new Proxy((() => {}).bind(), {
    get: (_, key) => (key in FACTS ? FACTS[key] : standIn),
    set: () => true,
    apply: () => interact() ?? standIn,
    construct: () => standIn,
  });
  /** It is empty, so that loops over its parts end. */
  const FACTS = {
    __proto__: null,
    [Symbol.toPrimitive]: () => 0,
    [Symbol.iterator]: () => [].values(),
    length: 0,
    firstChild: null,
    lastChild: null,
    hasChildNodes: () => false,
    toJSON: undefined,
  };

  let printsLeft = 0;
  const toLog =
    (print) =>
    (...values) => {
      interact();
      if (printsLeft-- > 0) print(...values);
    };

  /** What the current call has put off. It runs only while the call's promise waits, and then with no delay. */
  let timers = [];
  let now = 0;
  function enqueue(timer) {
    interact();
    timer.due = now + timer.delay;
    timers.splice(timers.findLastIndex(({ due }) => due <= timer.due) + 1, 0, timer);
    return timer;
  }
  function setTimer(callback, delay, args, repeats) {
    const timer = { delay: Number(delay) || 0, repeats, run: () => callback(...args), unref: () => timer };
    return enqueue(timer);
  }
  function runNextTimer() {
    const timer = timers.shift() ?? stop("its promise waits for something that never happens");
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

  function replaceTheWorld() {
    const window = new Proxy(globalThis, { get: (target, key) => target[key] ?? standIn });
    const names = `document localStorage sessionStorage navigator location alert addEventListener Audio Image $ jQuery`;
    for (const name of names.split(/\s+/))
      Object.defineProperty(globalThis, name, { value: standIn, writable: true, configurable: true });
    const ask = () => stop("there is nobody to ask");
    Object.assign(globalThis, { window, prompt: ask, confirm: ask }, timing);
    const print = toLog(console.error.bind(console));
    for (const name of ["log", "info", "debug", "dir", "table", "warn", "error"]) console[name] = print;
    console.clear = console.assert = interact;
    const write = process.stderr.write.bind(process.stderr);
    process.stdout.write = toLog(write);
    process.exit = () => stop("process.exit() was called");
    process.argv.length = 2;
  }

  const FRAME = /^\s*at (?:(\S+)[^(]* \()?(.+?):(\d+)(?::\d+)?\)?$/;
  const framesOf = (error) =>
    String(error?.stack)
      .split("\n")
      .map((line) => FRAME.exec(line.slice(0, 500)))
      .filter(Boolean);
  const ownFile = framesOf(new Error())[0][2];

  function describeError(error) {
    const frames = framesOf(error).flatMap(([, name = "<anonymous>", file, line]) => {
      const isStudents = file === ownFile ? line <= settings.lineCount : /\.[cm]?js$/.test(file);
      return isStudents
        ? `    at ${name} (${file === ownFile ? settings.fileName : file.split(`${__dirname}/`).pop()}:${line})`
        : [];
    });
    return [String(error), ...frames.slice(0, 10)].join("\n");
  }

  const failures = [];
  const getters = new Map();
  let runawayLine;
  let current = 0;
  const isLate = () => current >= (runawayLine ?? Number.POSITIVE_INFINITY);

  /** The functions of Node and of packages, which are never the move. */
  const foreign = new Set([standIn]);
  function requireForStudent(name) {
    const exported = /^(node:)?timers\/promises$/.test(name) ? { setTimeout: sleep } : require(name);
    if (!name.startsWith(".")) for (const value of [exported, ...Object.values(exported)]) foreign.add(value);
    return exported;
  }

  /** What the rewritten file calls: see rewrite.ts. */
  const loader = {
    meta: { url: `file://${__filename}`, dirname: __dirname },
    turn: () => spend(1),
    declare: (declared) => {
      for (const [name, get] of Object.entries(declared)) getters.set(name, get);
    },
    begin(line) {
      current = line;
      turnsLeft = isLate() ? settings.turns.short : settings.turns.long;
    },
    fail(error, names) {
      if (turnsLeft < 0 && !isLate()) runawayLine = current;
      if (names)
        failures.push({ place: `${settings.fileName}:${current}`, names, error: String(error).split("\n")[0] });
    },
    define(line, names, makeValue) {
      loader.begin(line);
      try {
        return makeValue();
      } catch (error) {
        return loader.fail(error, names);
      }
    },
    import(name) {
      const exported = requireForStudent(name);
      return { default: exported, ...exported };
    },
  };

  function loadValues(load) {
    getters.clear();
    failures.length = 0;
    const own = { exports: {} };
    const values = new Map();
    loader.define(1, undefined, () => load.call(own.exports, loader, own.exports, own, requireForStudent));
    const exported = typeof own.exports === "function" ? { [own.exports.name || "default"]: own.exports } : own.exports;
    for (const [name, value] of Object.entries(exported ?? {})) values.set(name, value);
    for (const [name, get] of getters) values.set(name, loader.define(1, undefined, get) ?? values.get(name));
    return values;
  }

  /** Of a value, and of its members. */
  function pathsIn(name, value) {
    const hasMembers = value instanceof Object && !Array.isArray(value) && !foreign.has(value);
    return [[name], ...(hasMembers ? Object.keys(value).slice(0, 100) : []).map((key) => [name, key])];
  }

  function survey(values) {
    const isFunction = (value) => typeof value === "function" && !foreign.has(value) && !/^class\b/.test(value);
    const entries = [...values];
    return {
      functions: entries.flatMap(([name, value]) => (isFunction(value) ? { name, text: String(value) } : [])),
      constants: entries.flatMap(([name, value]) => (isFunction(value) ? [] : pathsIn(name, value))),
      failures,
      runawayLine,
    };
  }

  /** As JSON can hold it. What is no number, truth value, list or record becomes text. */
  function plain(value, depth = 0) {
    if (Number.isFinite(value) || typeof value === "boolean") return value;
    if (typeof value === "string") return stringify(value.slice(0, 40));
    if (typeof value !== "object" || value === null) return String(value).slice(0, 40);
    if (depth === 4) return "…";
    if (!Array.isArray(value) && !ArrayBuffer.isView(value))
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item, depth + 1)]));
    const items = [];
    for (let at = 0; at < value.length && at < 100; at++) items.push(plain(value[at], depth + 1));
    return items;
  }

  const ignore = () => {};
  const WAITING = Symbol();
  async function settle(promise) {
    // What the file began as it loaded goes on meanwhile, and may fail.
    process.off("uncaughtException", ignore).on("uncaughtException", ignore);
    for (;;) {
      const result = await Promise.race([promise, new Promise((resolve) => later(resolve, WAITING))]);
      if (result !== WAITING) return result;
      runNextTimer();
    }
  }

  /** A promise only if the function gives one, so that nothing else runs between plain calls. */
  function call(values, name, args) {
    const callee = values.get(name);
    if (typeof callee !== "function") throw new ReferenceError(`there is no function called ${name}`);
    const constantAt = ([first, member]) => (member ? values.get(first)[member] : values.get(first));
    const argument = args.find(Array.isArray);
    const outcomeOf = (result) => ({ returned: plain(result), argument: result === argument ? null : plain(argument) });
    timers = [];
    const returned = callee(...args.map((one) => (one.path ? constantAt(one.path) : one)));
    return returned instanceof Promise ? settle(returned).then(outcomeOf) : outcomeOf(returned);
  }

  async function answer(values) {
    const { isProbe } = settings;
    interaction = 1;
    printsLeft = isProbe ? 0 : settings.maxPrints;
    for (const { name, calls } of requests) {
      const outcomes = [];
      for (const args of calls) {
        turnsLeft = isProbe ? settings.turns.short : Number.POSITIVE_INFINITY;
        try {
          const outcome = call(values, name, args);
          outcomes.push(outcome instanceof Promise ? await outcome : outcome);
        } catch (error) {
          outcomes.push({ error: describeError(error) });
          if (isProbe) continue;
          reply(outcomes);
          exit(0);
        }
      }
      reply(outcomes);
    }
    exit(0);
  }

  replaceTheWorld();
  for (const load of neighbours) {
    runawayLine = 0;
    for (const [name, value] of loadValues(load)) if (!(name in globalThis)) globalThis[name] = value;
  }
  ({ runawayLine } = settings);
  const values = loadValues(loadFile);
  if (requests.length === 0) reply(survey(values));
  answer(values);
})(module.exports);
