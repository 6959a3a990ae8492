// Paths inside a submission. They have "/" between folders, and the top folder is ".".

const partsOf = (path: string) => path.split("/").filter((part) => part !== "" && part !== ".");

export const joinPath = (...paths: string[]): string => paths.flatMap(partsOf).join("/") || ".";
export const folderOf = (path: string): string => joinPath(...partsOf(path).slice(0, -1));
export const baseNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** ".gz" for "a/b.tar.gz", and nothing for ".gitignore". */
export function endingOf(path: string): string {
  const name = baseNameOf(path);
  return name.lastIndexOf(".") > 0 ? name.slice(name.lastIndexOf(".")) : "";
}

export const withoutEnding = (path: string): string => path.slice(0, path.length - endingOf(path).length);
export const stemOf = (path: string): string => baseNameOf(withoutEnding(path));

/** It starts with "./", so that no tool takes it for a flag: "lib/a.c" from "src" is "./../lib/a.c". */
export function pathFrom(folder: string, path: string): string {
  const from = partsOf(folder);
  const to = partsOf(path);
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return `./${[...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/")}`;
}

/** The reverse of `pathFrom`. */
export function resolvePath(folder: string, path: string): string {
  const parts = partsOf(folder);
  for (const part of partsOf(path)) {
    if (part === "..") parts.pop();
    else parts.push(part);
  }
  return joinPath(...parts);
}
