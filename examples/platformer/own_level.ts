// Lets the user drop a level on the page, say what is solid in it, and play it.

import {
  type BuildTileMapOptions,
  type Level,
  type LevelMatch,
  loadLdtk,
  loadTiled,
} from "@sidle/physics/platformer/levels";
import { attempt, byId, showNotes } from "./page.ts";

/** Starts a game. `find` gives a file by its path from the level's folder. */
export type Play = (
  level: Level,
  selectors: BuildTileMapOptions,
  find: (path: string) => Promise<Blob>,
) => Promise<void>;

/** Dropped files by their paths, in lower case. */
type Folder = Map<string, File>;

interface Candidate {
  level: Level;
  find(path: string): Promise<Blob>;
}

/** For each kind, the names that suggest a choice. */
const HINTS = {
  solid: /collid|colli[sz]ion|solid|wall(?!_)|^ground|terrain|^platforms/i,
  oneWay: /one.?way|^platform$|plank/i,
  ladder: /ladder/i,
  hazard: /hazard|spike|lava/i,
};
const KINDS = Object.keys(HINTS) as (keyof typeof HINTS)[];

/** Listens for dropped and chosen files. */
export function offerOwnLevels(play: Play): void {
  const levelList = byId<HTMLSelectElement>("level"), picker = byId<HTMLInputElement>("files");
  let candidates: Candidate[] = [];

  const open = (files: Promise<Folder>): Promise<void> =>
    attempt(async () => {
      const { found, errors } = await loadLevels(await files);
      if (found.length > 0) {
        candidates = found;
        levelList.replaceChildren(...found.map(({ level }) => new Option(level.name)));
        offerSelectors(found[0].level);
        byId("chooser").hidden = false;
        byId("chooser").scrollIntoView();
      }
      showNotes(errors);
    });

  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dragging");
    open(readDrop(event.dataTransfer!));
  });
  picker.addEventListener("change", () => {
    open(
      Promise.resolve(new Map([...picker.files!].map((file) => [file.name.toLowerCase(), file]))),
    );
    // So that the same files can be chosen again after an edit.
    picker.value = "";
  });
  levelList.addEventListener(
    "change",
    () => offerSelectors(candidates[levelList.selectedIndex].level),
  );
  byId("chooser").addEventListener("submit", (event) => {
    event.preventDefault();
    const { level, find } = candidates[levelList.selectedIndex];
    const [solid, oneWay, ladder, hazard] = KINDS
      .map((kind) => JSON.parse(byId<HTMLSelectElement>(kind).value || "null") ?? undefined);
    attempt(() => play(level, { solid, oneWay, ladder, hazard }, find));
  });
}

async function readDrop(transfer: DataTransfer): Promise<Folder> {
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

/** A file by its path from the file at `from`, or else by its name: loose files have no folders. */
function findFile(folder: Folder, from: string, path: string): File {
  const parts = from.split("/").slice(0, -1);
  for (const part of path.toLowerCase().split("/")) {
    if (part === "..") parts.pop();
    else parts.push(part);
  }
  const file = folder.get(parts.join("/")) ??
    [...folder.values()].find(({ name }) => name.toLowerCase() === parts.at(-1));
  if (!file) throw new Error("drop it together with the level");
  return file;
}

async function loadLevels(folder: Folder): Promise<{ found: Candidate[]; errors: string[] }> {
  const found: Candidate[] = [], errors: string[] = [];
  for (const [path, file] of [...folder].sort(([a], [b]) => a.localeCompare(b))) {
    // Maps of both editors, tilesets and much else may all be called .json.
    const json = path.endsWith(".json") ? await file.text() : "";
    const isLdtk = path.endsWith(".ldtk") || /"defs"\s*:/.test(json);
    if (!isLdtk && !/\.tm[xj]$/.test(path) && !/"layers"\s*:/.test(json)) continue;
    const find = (wanted: string): Promise<Blob> =>
      Promise.resolve().then(() => findFile(folder, path, wanted));
    const options = {
      name: file.name,
      read: async (wanted: string) => (await find(wanted)).arrayBuffer(),
    };
    try {
      const bytes = await file.arrayBuffer();
      const levels = isLdtk ? await loadLdtk(bytes, options) : [await loadTiled(bytes, options)];
      for (const level of levels) found.push({ level, find });
    } catch (error) {
      errors.push((error as Error).message);
    }
  }
  if (found.length + errors.length === 0) {
    errors.push("None of these files holds a level. Add a .tmx, .tmj, .json or .ldtk file.");
  }
  return { found, errors };
}

/** Fills the four lists with the level's layers, classes and properties. */
function offerSelectors(level: Level): void {
  const names = { layer: new Set<string>(), class: new Set<string>(), property: new Set<string>() };
  const tiles = new Set(
    level.tileLayers.flatMap((layer) => [...layer.cells()].map(({ tile }) => tile)),
  );
  for (const { name } of [...level.tileLayers, ...level.objectLayers]) names.layer.add(name);
  for (const item of [...tiles, ...level.objects]) {
    if (item.class) names.class.add(item.class);
    for (const [name, value] of Object.entries(item.properties)) {
      if (value === true) names.property.add(name);
    }
  }
  // The most exact way of marking comes first, to be the one that is suggested.
  const choices = (["property", "layer", "class"] as const).flatMap((key) =>
    [...names[key]].map((name) => ({
      name,
      label: `${name} (${key})`,
      match: { [key]: name } as LevelMatch,
    }))
  );
  for (const kind of KINDS) {
    const suggested = choices.find(({ name }) => HINTS[kind].test(name));
    const options = choices.map((choice) =>
      new Option(choice.label, JSON.stringify(choice.match), false, choice === suggested)
    );
    byId(kind).replaceChildren(...kind === "solid" ? [] : [new Option("None", "")], ...options);
  }
}
