// The page round the canvas.

import { type ProfileName, PROFILES } from "@sidle/physics/controller";
import type { SceneImport } from "@sidle/physics/engine";
import type { Obstacle } from "@sidle/physics/grid";
import type { ComponentProps, ReactNode } from "react";
import type { Files } from "./files.ts";
import type { Exhibit } from "./gallery.ts";
import { GROUND } from "./stage.tsx";

/** What the toolbar sets. */
export interface Settings {
  profile: ProfileName;
  isFirstPerson?: boolean;
  isDebugging?: boolean;
}

/** Most notes of one kind that the import report lists. */
const MOST_NOTES = 8;

/** A button that takes no focus from a click, so that Space goes on jumping. */
function Button(props: ComponentProps<"button">): ReactNode {
  return <button type="button" onMouseDown={(event) => event.preventDefault()} {...props} />;
}

interface ToolbarProps {
  title: string;
  settings: Settings;
  onChange(settings: Settings): void;
  onFiles(files: Files): void;
}

export function Toolbar({ title, settings, onChange, onFiles }: ToolbarProps): ReactNode {
  const toggle = (name: "isFirstPerson" | "isDebugging") => ({
    "aria-pressed": settings[name] === true,
    onClick: () => onChange({ ...settings, [name]: !settings[name] }),
  });
  return (
    <header id="toolbar" className="panel">
      <h1>{title}</h1>
      <div>
        <select
          aria-label="Profile"
          value={settings.profile}
          onChange={({ target }) => {
            onChange({ ...settings, profile: target.value as ProfileName });
            target.blur();
          }}
        >
          {Object.keys(PROFILES).map((name) => <option key={name}>{name}</option>)}
        </select>
        <Button {...toggle("isFirstPerson")} title="First person">eyes</Button>
        <Button {...toggle("isDebugging")}>debug</Button>
        <label className="button" title="A .glb, an .obj, or a .gltf with its files">
          open
          <input
            type="file"
            multiple
            onChange={({ target }) => {
              const files = Array.from(target.files!, (file) => [file.name, file] as const);
              if (files.length > 0) onFiles(new Map(files));
              target.value = "";
              target.blur();
            }}
          />
        </label>
      </div>
    </header>
  );
}

/** The style sheet shows the line that fits: `touch` while the stick is on the screen. */
export function Help(): ReactNode {
  return (
    <p id="help" className="panel">
      <span className="keys">
        <kbd>Click</kbd> or <kbd>WASD</kbd> walk · <kbd>Shift</kbd> run · <kbd>Space</kbd> jump ·
        {" "}
        <kbd>C</kbd> crouch · <kbd>Drag</kbd> look
      </span>
      <span className="touch">Tap a place, or use the stick. Drag to look.</span>
    </p>
  );
}

function titleOf({ data, name, id, group = id }: Obstacle): string {
  return String((data as Partial<Exhibit> | undefined)?.title ?? name ?? group);
}

export function Prompt({ obstacle, onUse }: { obstacle: Obstacle; onUse(): void }): ReactNode {
  return (
    <Button id="prompt" className="panel" onClick={onUse}>
      <kbd className="keys">E</kbd>
      <kbd className="touch">Tap</kbd> {titleOf(obstacle)}
    </Button>
  );
}

export function Card({ obstacle }: { obstacle: Obstacle }): ReactNode {
  const { text } = (obstacle.data ?? {}) as Partial<Exhibit>;
  return (
    <aside id="card" className="panel" role="status">
      <h2>{titleOf(obstacle)}</h2>
      <p>{String(text ?? "Give this object a custom property called text, and it shows here.")}</p>
    </aside>
  );
}

export function Progress({ percent }: { percent: number }): ReactNode {
  return (
    <label id="progress" className="panel">
      Learning the floor <progress max={100} value={percent} />
    </label>
  );
}

export function Report(
  { notes, obstacles, report, onLeave }: SceneImport & { notes: string[]; onLeave(): void },
): ReactNode {
  const { meshes, triangles, skipped, warnings } = report;
  const lines = (list: typeof skipped) => list.map(({ name, reason }) => `${name}: ${reason}`);
  const ofModel = skipped.filter(({ name }) => name !== GROUND);
  const sections = { Files: notes, Warnings: lines(warnings), Skipped: lines(ofModel) };
  return (
    <aside id="report" className="panel">
      <details open={notes.length + warnings.length > 0 || innerWidth > 600}>
        <summary>Import report</summary>
        <p>Meshes: {meshes}. Triangles: {triangles}. Obstacles: {obstacles.length}.</p>
        {Object.entries(sections).filter(([, list]) => list.length > 0).map(([kind, list]) => (
          <section key={kind}>
            <b>{kind}</b>
            <ul>
              {list.slice(0, MOST_NOTES).map((line, i) => <li key={i}>{line}</li>)}
              {list.length > MOST_NOTES && <li>and {list.length - MOST_NOTES} more</li>}
            </ul>
          </section>
        ))}
      </details>
      <Button onClick={onLeave}>Back to the gallery</Button>
    </aside>
  );
}
