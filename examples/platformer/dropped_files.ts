// The files that the user has dropped or chosen, and the levels in them.

import { type Level, loadLdtk, loadTiled, loadTiledWorld } from "@sidle/physics/platformer/levels";

/** Files by their paths, in lower case. */
export type Folder = Map<string, File>;

/** Gives a file by its path from a level's folder. */
export type Find = (path: string) => Promise<Blob>;

/** One room, or all the rooms of a world. */
export interface Candidate {
  name: string;
  rooms: Level[];
  find: Find;
}

/** Every file that has been given so far, so that what a level lacks can follow it. */
export class DroppedFiles {
  readonly #files: Folder = new Map();
  /** The paths and formats of the levels in the last drop that had any. */
  #levels: [string, Format][] = [];
  /** The names of the files that those have asked for. */
  readonly #wanted = new Set<string>();

  /** Takes a drop, and says whether it had levels, or only files that the last levels use, or neither. */
  async add(folder: Folder): Promise<"levels" | "parts" | "nothing"> {
    const levels: [string, Format][] = [];
    for (const [path, file] of [...folder].sort(([a], [b]) => a.localeCompare(b))) {
      // Deleting first keeps the newest file last.
      this.#files.delete(path);
      this.#files.set(path, file);
      const format = await formatOf(path, file);
      if (format) levels.push([path, format]);
    }
    const isPart = ({ name }: File): boolean => this.#wanted.has(name.toLowerCase());
    const completesWorld = this.#levels.some(([, format]) => format === "world") &&
      levels.every(([path]) => isPart(folder.get(path)!));
    if (levels.length === 0 || completesWorld) {
      return [...folder.values()].some(isPart) ? "parts" : "nothing";
    }
    this.#levels = levels.sort(([, a], [, b]) => Number(b === "world") - Number(a === "world"));
    this.#wanted.clear();
    return "levels";
  }

  /** What can be played, and the message of each file that cannot. */
  async load(): Promise<{ found: Candidate[]; errors: string[] }> {
    const found: Candidate[] = [], errors: string[] = [];
    for (const [path, format] of this.#levels) {
      const find: Find = (wanted) => Promise.resolve().then(() => this.#find(path, wanted));
      try {
        const file = this.#files.get(path)!, levels = await this.#read(file, format, find);
        const alone = (level: Level): Candidate => (
          { name: level.name, rooms: [{ ...level, position: { x: 0, y: 0 } }], find }
        );
        if (format !== "world") found.push(...levels.map(alone));
        for (const [world, rooms] of Map.groupBy(levels, (level) => level.world)) {
          const name = `All of ${world || file.name}`;
          if (rooms.length > 1 || format === "world") found.push({ name, rooms, find });
        }
      } catch (error) {
        errors.push((error as Error).message);
      }
    }
    return { found, errors };
  }

  async #read(file: File, format: Format, find: Find): Promise<Level[]> {
    const bytes = await file.arrayBuffer(), all = [...this.#files.values()];
    const options = {
      name: file.name,
      read: async (path: string) => (await find(path)).arrayBuffer(),
    };
    if (format === "ldtk") return await loadLdtk(bytes, options);
    const project = await all.findLast(({ name }) => name.endsWith(".tiled-project"))
      ?.arrayBuffer();
    if (format === "tiled") return [await loadTiled(bytes, { ...options, project })];
    return await loadTiledWorld(bytes, { ...options, project, files: all.map(({ name }) => name) });
  }

  /** A file by its path from the file at `from`, or else by its name: loose files have no folders. */
  #find(from: string, path: string): File {
    const parts = from.split("/").slice(0, -1);
    for (const part of path.toLowerCase().split("/")) {
      if (part === "..") parts.pop();
      else parts.push(part);
    }
    this.#wanted.add(parts.at(-1) ?? "");
    const file = this.#files.get(parts.join("/")) ??
      [...this.#files.values()].findLast(({ name }) => name.toLowerCase() === parts.at(-1));
    if (!file) throw new Error("drop it on the page too");
    return file;
  }
}

type Format = "tiled" | "world" | "ldtk";

async function formatOf(path: string, file: File): Promise<Format | undefined> {
  // Maps of both editors, tilesets and much else may all be called .json.
  const json = path.endsWith(".json") ? await file.text() : "";
  if (path.endsWith(".ldtk") || /"defs"\s*:/.test(json)) return "ldtk";
  if (/\.tm[xj]$/.test(path) || /"layers"\s*:/.test(json)) return "tiled";
  return path.endsWith(".world") ? "world" : undefined;
}

/** The files of a drop, with all that its folders hold. */
export async function readDrop(transfer: DataTransfer): Promise<Folder> {
  const folder: Folder = new Map();
  const visit = async (entry: FileSystemEntry): Promise<void> => {
    if (entry.isFile) {
      const file = await new Promise<File>((...ends) =>
        (entry as FileSystemFileEntry).file(...ends)
      );
      return void folder.set(entry.fullPath.slice(1).toLowerCase(), file);
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> =>
      new Promise((...ends) => reader.readEntries(...ends));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      for (const child of batch) await visit(child);
    }
  };
  // The items are gone after the first await, so all are taken now.
  await Promise.all([...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry(), file = item.getAsFile();
    return entry ? visit(entry) : file && folder.set(file.name.toLowerCase(), file);
  }));
  return folder;
}
