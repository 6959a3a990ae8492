// Java ties names to files, and course sites rename files, so the names are read from the source.

const NOT_CODE = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;
const LANDMARKS = /(?<![.\w])(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)|\bpublic\b|\bvoid\s+main\s*\(|[{};]/gu;

interface Outline {
  publicClass?: string;
  /** Those that are inside no other. */
  classes: string[];
  /** For each main method, the classes around it. */
  mains: string[][];
}

const codeOf = (text: string) => text.replace(NOT_CODE, " ");

function outlineOf(text: string): Outline {
  const outline: Outline = { classes: [], mains: [] };
  const blocks: string[] = [];
  let heading = { isPublic: false, name: "" };
  for (const [landmark, name] of codeOf(text).matchAll(LANDMARKS)) {
    if (name) heading.name = name;
    else if (landmark === "public") heading.isPublic = true;
    else if (landmark.startsWith("void")) outline.mains.push(blocks.filter(Boolean));
    else {
      if (blocks.length === 0 && heading.isPublic && heading.name) outline.publicClass ??= heading.name;
      if (blocks.length === 0 && heading.name) outline.classes.push(heading.name);
      if (landmark === "{") blocks.push(heading.name);
      if (landmark === "}") blocks.pop();
      heading = { isPublic: false, name: "" };
    }
  }
  // Since Java 25, a main method needs no class. The whole file is then a class, which has the file's name.
  const isCompact = outline.mains.some((classes) => classes.length === 0);
  return isCompact ? { publicClass: "Main", classes: ["Main"], mains: [["Main"]] } : outline;
}

export const classesIn = (text: string): string[] => outlineOf(text).classes;
export const publicClassIn = (text: string): string | undefined => outlineOf(text).publicClass;

const packageOf = (text: string) => /\bpackage\s+([\p{L}\p{N}_$.]+)\s*;/u.exec(codeOf(text))?.[1];

/** On the driver's first line, so that its lines keep their numbers. */
export function joinPackageOf(text: string, driver: string): string {
  const name = packageOf(text);
  return name && !packageOf(driver) ? `package ${name}; ${driver}` : driver;
}

export function mainClassIn(text: string): string {
  const { mains, publicClass = "Main" } = outlineOf(text);
  const classes = mains.find(([outer]) => outer === publicClass) ?? mains[0] ?? [publicClass];
  return (packageOf(text)?.concat(".") ?? "") + classes.join("$");
}
