// The few things that every part of the page needs.

/** The element with an id in index.html. */
export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Shows text in an element, which is hidden while it has none. Text never becomes markup. */
export function showText(id: string, text: string): void {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
  element.hidden = text === "";
}

/** Opens or shuts the panel on a small screen, where it covers the game. */
export function showPanel(isOpen: boolean): void {
  document.body.classList.toggle("menu", isOpen);
  byId("menu").ariaExpanded = String(isOpen);
  byId("menu").textContent = isOpen ? "Close" : "Menu";
}

/** Lists errors, or what `buildTileMap` had to say. */
export function showNotes(notes: readonly string[]): void {
  const items = notes.map((note) =>
    Object.assign(document.createElement("li"), { textContent: note })
  );
  byId("notes").replaceChildren(...items);
  if (notes.length > 0) showPanel(true);
  items[0]?.scrollIntoView({ block: "nearest" });
}

/** Runs `work`, and shows the message of whatever it throws. */
export async function attempt(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    showNotes([error instanceof Error ? error.message : String(error)]);
  }
}
