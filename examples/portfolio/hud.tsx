import { type ProfileName, PROFILES } from "@sidle/physics/controller";
import type { ReactNode } from "react";
import type { Level } from "./level.ts";

/** Most notes of one kind that the import report lists. */
const MOST_NOTES = 8;

interface ToolbarProps {
  title: string;
  profile: ProfileName;
  isDebugging: boolean;
  onProfile(profile: ProfileName): void;
  onDebug(isDebugging: boolean): void;
  onFile(file: File): void;
}

/** A button that takes no focus from a click, so that Space goes on jumping. */
function Toggle(
  { isOn, onClick, children }: { isOn: boolean; onClick(): void; children: string },
): ReactNode {
  return (
    <button
      type="button"
      aria-pressed={isOn}
      onClick={onClick}
      onMouseDown={(event) => event.preventDefault()}
    >
      {children}
    </button>
  );
}

export function Toolbar(
  { title, profile, isDebugging, onProfile, onDebug, onFile }: ToolbarProps,
): ReactNode {
  return (
    <header id="toolbar" className="panel">
      <h1>{title}</h1>
      <div role="group" aria-label="Profile">
        {(Object.keys(PROFILES) as ProfileName[]).map((name) => (
          <Toggle
            key={name}
            isOn={name === profile}
            onClick={() => onProfile(name)}
          >
            {name}
          </Toggle>
        ))}
      </div>
      <div>
        <Toggle isOn={isDebugging} onClick={() => onDebug(!isDebugging)}>debug</Toggle>
        <label className="button">
          open .glb
          <input
            type="file"
            accept=".glb"
            onChange={({ target }) => {
              if (target.files?.[0]) onFile(target.files[0]);
              target.value = "";
              target.blur();
            }}
          />
        </label>
      </div>
    </header>
  );
}

export function Help(): ReactNode {
  return (
    <p id="help" className="panel">
      <kbd>Click</kbd> or <kbd>WASD</kbd> walk · <kbd>Shift</kbd> run · <kbd>Space</kbd> jump ·{" "}
      <kbd>C</kbd> crouch · <kbd>Drag</kbd> look
    </p>
  );
}

export function Report({ level, onLeave }: { level: Level; onLeave(): void }): ReactNode {
  const { meshes, triangles, skipped, approximated, warnings } = level.report;
  return (
    <aside id="report" className="panel">
      <h2>Import report</h2>
      <p>
        Meshes: {meshes}. Triangles: {triangles}.<br />Obstacles: {level.obstacles.length}.
      </p>
      {Object.entries({ Skipped: skipped, Approximated: approximated, Warnings: warnings })
        .filter(([, notes]) => notes.length > 0)
        .map(([kind, notes]) => (
          <section key={kind}>
            <b>{kind}</b>
            <ul>
              {notes.slice(0, MOST_NOTES).map(({ name, reason }, i) => (
                <li key={i}>{name}: {reason}</li>
              ))}
              {notes.length > MOST_NOTES && <li>and {notes.length - MOST_NOTES} more</li>}
            </ul>
          </section>
        ))}
      <button type="button" onClick={onLeave}>Back to the gallery</button>
    </aside>
  );
}
