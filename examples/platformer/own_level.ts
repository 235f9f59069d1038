// Lets the user drop a level on the page, say what is solid in it, and play it.

import type { BuildTileMapOptions, Level } from "@sidle/physics/platformer/levels";
import { type Candidate, DroppedFiles, type Find, type Folder, readDrop } from "./dropped_files.ts";
import { KINDS, listChoices, suggest } from "./guess.ts";
import { attempt, byId, showNotes, showPanel } from "./page.ts";

/** Starts a game. */
export type Play = (
  rooms: readonly Level[],
  selectors: BuildTileMapOptions,
  find: Find,
) => Promise<void>;

/** Listens for dropped and chosen files. */
export function offerOwnLevels(play: Play): void {
  const levelList = byId<HTMLSelectElement>("level"), picker = byId<HTMLInputElement>("files");
  const dropped = new DroppedFiles();
  let candidates: Candidate[] = [], isPlaying = false;

  const playChosen = async (): Promise<void> => {
    const { rooms, find } = candidates[levelList.selectedIndex];
    const [solid, oneWay, ladder, hazard] = KINDS
      .map((kind) => JSON.parse(byId<HTMLSelectElement>(kind).value || "null") ?? undefined);
    if (!solid) throw new Error("This level is empty: it has no tiles and no objects.");
    await play(rooms, { solid, oneWay, ladder, hazard }, find);
    isPlaying = true;
  };

  const open = (files: Promise<Folder>): Promise<void> =>
    attempt(async () => {
      const folder = await files, content = await dropped.add(folder);
      if (content === "nothing") throw new Error(describeStrays(folder));
      const { found, errors } = await dropped.load();
      // Images that follow a level leave the choices as they are, and show at once.
      const isSame = content === "parts" && found.length === candidates.length &&
        errors.length === 0;
      candidates = found;
      byId("chooser").hidden = found.length === 0;
      showNotes(errors);
      if (isSame) return isPlaying ? await playChosen() : undefined;
      isPlaying = false;
      if (found.length === 0) return;
      levelList.replaceChildren(...found.map(({ name }) => new Option(name)));
      offerSelectors(found[0].rooms);
      showPanel(true);
      byId("chooser").scrollIntoView();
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
    () => offerSelectors(candidates[levelList.selectedIndex].rooms),
  );
  byId("chooser").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(playChosen);
  });
}

function describeStrays(folder: Folder): string {
  const [first] = folder.values();
  const what = folder.size === 1
    ? `${first.name} is not a level`
    : "There is no level among these files";
  return `${what}. Give a Tiled map (.tmx, .tmj, .json) or .world, or an .ldtk project, ` +
    "with its tilesets and images.";
}

/** Fills the four lists with the layers, classes and properties of some rooms. */
function offerSelectors(rooms: readonly Level[]): void {
  const choices = listChoices(rooms);
  for (const kind of KINDS) {
    const suggested = suggest(kind, choices);
    const options = choices.map((choice) =>
      new Option(choice.label, JSON.stringify(choice.match), false, choice === suggested)
    );
    byId(kind).replaceChildren(...kind === "solid" ? [] : [new Option("None", "")], ...options);
  }
}
