// Python's files, which Emscripten keeps outside the interpreter's memory.
import { type Files, folderOf, joinPath } from "../../../../worker/core/files/index.ts";
import { RUN_LIMITS } from "../../../../worker/core/grade/index.ts";
import { fromUtf8 } from "../../../../worker/core/puzzle/index.ts";
import type { WrittenFile } from "./protocol.ts";

/** The part of Emscripten's file system that is used here. */
export interface FileSystem {
  streams: (object | null)[];
  open(path: string, flags: "r" | "w"): object;
  close(stream: object): void;
  write(stream: object, buffer: Int8Array, offset: number, length: number, ...rest: unknown[]): number;
  readFile(path: string): Uint8Array;
  writeFile(path: string, content: string | Uint8Array, options?: { flags: "a" }): void;
  mkdirTree(path: string): void;
  lstat(path: string): { mode: number; size: number; mtime: Date };
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  readdir(path: string): string[];
  rmdir(path: string): void;
  unlink(path: string): void;
  symlink(target: string, path: string): void;
  chdir(path: string): void;
  makedev(major: number, minor: number): number;
  mkdev(path: string, device: number): void;
  registerDevice(device: number, operations: { write: FileSystem["write"] }): void;
}

interface DiskOptions {
  /** By their names in /dev. */
  devices: Record<string, (bytes: Uint8Array) => void>;
  onFull(): never;
}

const HOME = "/home/pyodide";
/** Emscripten makes up this folder, and cannot stat it. */
const OPEN_FILES = "/proc/self/fd";
/** Any number that Emscripten's own devices do not have. */
const DEVICE_MAJOR = 200;
const FILE_START_BYTES = 1000;
/** Files are kept in memory. What is printed passes this way too, and has a lower limit of its own. */
export const MAX_WRITTEN_BYTES = 4 * RUN_LIMITS.outputBytes;

export class Disk {
  private readonly fs: FileSystem;
  private readonly original: Map<string, string>;
  private folder = HOME;
  private given: string[] = [];
  private written = 0;

  constructor(fs: FileSystem, { devices, onFull }: DiskOptions) {
    this.fs = fs;
    for (const name of ["stdin", "stdout", "stderr"]) fs.unlink(`/dev/${name}`);
    for (const [minor, [name, onWrite]] of Object.entries(devices).entries()) {
      const device = fs.makedev(DEVICE_MAJOR, minor);
      fs.registerDevice(device, {
        write(_, buffer, offset, length) {
          onWrite(new Uint8Array(buffer.subarray(offset, offset + length)));
          return length;
        },
      });
      fs.mkdev(`/dev/${name}`, device);
    }
    const { write } = fs;
    fs.write = (...args) => {
      this.written += args[3];
      return this.written > MAX_WRITTEN_BYTES ? onFull() : write(...args);
    };
    this.closeAll();
    this.original = this.list();
  }

  /** The program starts in `folder`, where the file `stdin` holds its input. */
  prepare(files: Files, folder: string, stdin: string, input: string): void {
    const { fs } = this;
    // What we write is not the program's.
    this.written = -Infinity;
    for (const [path, content] of files) {
      fs.mkdirTree(`${HOME}/${folderOf(path)}`);
      fs.writeFile(`${HOME}/${path}`, content);
    }
    this.folder = `/${joinPath(HOME, folder)}`;
    fs.chdir(this.folder);
    fs.writeFile(stdin, input);
    this.given = fs.readdir(this.folder);
    this.written = 0;
    fs.symlink(`${this.folder}/${stdin}`, "/dev/stdin");
    // Descriptors 0, 1 and 2.
    fs.open("/dev/stdin", "r");
    fs.open("/dev/stdout", "w");
    fs.open("/dev/stderr", "w");
  }

  /** In mid-run. */
  addInput(text: string): void {
    this.fs.writeFile("/dev/stdin", text, { flags: "a" });
  }

  /** Removes what a run has added. The disk is not reusable if the run has also changed what was there before. */
  clean(): { isReusable: boolean; filesWritten?: WrittenFile[] } {
    const { fs, original } = this;
    try {
      this.closeAll();
      fs.chdir("/");
      const now = this.list();
      const filesWritten = this.filesWritten();
      for (const path of [...now.keys()].reverse().filter((path) => !original.has(path)))
        fs.isDir(fs.lstat(path).mode) ? fs.rmdir(path) : fs.unlink(path);
      return { isReusable: [...original].every(([path, stamp]) => now.get(path) === stamp), filesWritten };
    } catch {
      return { isReusable: false };
    }
  }

  private filesWritten(): WrittenFile[] {
    const { fs, folder } = this;
    return fs
      .readdir(folder)
      .filter((name) => !this.given.includes(name) && fs.isFile(fs.lstat(`${folder}/${name}`).mode))
      .map((name) => ({ name, start: fromUtf8(fs.readFile(`${folder}/${name}`).subarray(0, FILE_START_BYTES)) }));
  }

  private closeAll(): void {
    for (const stream of this.fs.streams) if (stream) this.fs.close(stream);
  }

  /** Every path, a folder before its contents, with a stamp that changes if the file does. */
  private list(folder = "", found = new Map<string, string>()): Map<string, string> {
    const { fs } = this;
    for (const name of fs.readdir(`${folder}/`).filter((name) => name !== "." && name !== "..")) {
      const path = `${folder}/${name}`;
      if (path === OPEN_FILES) continue;
      const { mode, size, mtime } = fs.lstat(path);
      found.set(path, fs.isFile(mode) ? `${mode} ${size} ${mtime.getTime()}` : `${mode}`);
      if (fs.isDir(mode)) this.list(path, found);
    }
    return found;
  }
}
