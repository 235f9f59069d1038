import { Canvas, type ThreeEvent } from "@react-three/fiber";
import type { ProfileName, Trip } from "@sidle/physics/controller";
import type { Obstacle } from "@sidle/physics/grid";
import {
  useCharacterController,
  useCharacterInputs,
  useNearestInteractable,
  usePhysicsEngine,
} from "@sidle/physics/react";
import { type ReactNode, useEffect, useState } from "react";
import { COLORS } from "./art.ts";
import { Character } from "./character.tsx";
import { DebugView } from "./debug_view.tsx";
import { Crate, Door, Knot, Lift } from "./fixtures.tsx";
import { FollowCamera } from "./follow_camera.tsx";
import type { Exhibit } from "./gallery.ts";
import { Help, Report, Toolbar } from "./hud.tsx";
import { disposeLevel, fileLevel, galleryLevel, type Level } from "./level.ts";
import { PathDots } from "./path_dots.tsx";
import { Robot } from "./robot.tsx";
import { Stage } from "./stage.tsx";
import { Wanderer } from "./wanderer.tsx";

const GALLERY = galleryLevel();

/** A press that moves further than this many pixels turns the camera, and is not a click. */
const DRAG = 5;

/** Listens to the window for as long as the component is mounted. */
function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
): void {
  useEffect(() => {
    addEventListener(name, listener);
    return () => removeEventListener(name, listener);
  });
}

/** The gallery, or the file that was last dropped on the page. */
export function App(): ReactNode {
  const [visit, setVisit] = useState({ level: GALLERY, count: 0 });
  const [trouble, setTrouble] = useState("");
  const enter = (level: Level): void => {
    setVisit(({ count }) => ({ level, count: count + 1 }));
    setTrouble("");
  };
  const open = (file: File): void => {
    fileLevel(file).then(
      enter,
      (error) => setTrouble(`Cannot walk in ${file.name}. ${error.message}`),
    );
  };
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files[0]) open(event.dataTransfer.files[0]);
  });

  const { level, count } = visit;
  useEffect(() => () => disposeLevel(level), [level]);
  return (
    <>
      <Visit key={count} level={level} onFile={open} />
      {level !== GALLERY && <Report level={level} onLeave={() => enter(GALLERY)} />}
      {trouble && (
        <aside id="trouble" className="panel" role="alert">
          <p>{trouble}</p>
          <button type="button" onClick={() => setTrouble("")}>Close</button>
        </aside>
      )}
    </>
  );
}

function Visit({ level, onFile }: { level: Level; onFile(file: File): void }): ReactNode {
  // A model from a file is likely to be at true scale, with narrow doors.
  const [profile, setProfile] = useState<ProfileName>(level === GALLERY ? "default" : "human");
  const [isDebugging, setDebugging] = useState(false);
  const [isDoorOpen, setDoorOpen] = useState(false);
  const [reading, setReading] = useState<Obstacle | null>(null);
  const [trip, setTrip] = useState<Trip | null>(null);

  const engine = usePhysicsEngine(level.obstacles, { groundY: level.groundY });
  const player = useCharacterController(engine, { start: level.start, profile });
  const input = useCharacterInputs();
  const nearest = useNearestInteractable(engine, player);
  if (reading && reading !== nearest) setReading(null);

  const interact = (): void => {
    if (level === GALLERY && nearest?.id === "door") setDoorOpen(!isDoorOpen);
    else setReading(reading ? null : nearest);
  };
  useWindowEvent("keydown", ({ code, repeat }) => code === "KeyE" && !repeat && interact());

  const walkTo = (event: ThreeEvent<MouseEvent>): void => {
    event.stopPropagation();
    if (event.delta > DRAG) return;
    const { obstacle } = engine.checkCollision(event.point, 0.1);
    const goal = obstacle?.interactionDistance ? obstacle.group ?? obstacle.id : event.point;
    setTrip(engine.moveTo(goal, { controller: player, partial: true, sprint: event.shiftKey }));
  };

  const { title = nearest?.group ?? nearest?.id, text } = (nearest?.data ?? {}) as Partial<Exhibit>;
  return (
    <>
      <Canvas
        shadows="percentage"
        camera={{ fov: 45, near: 0.15, far: 200 }}
        flat
        // For the browser's console: try `portfolio.player.setVelocity({ x: 0, y: 15, z: 0 })`.
        onCreated={({ camera }) =>
          Object.assign(globalThis, { portfolio: { engine, player, camera } })}
      >
        <color attach="background" args={[COLORS.night]} />
        <fog attach="fog" args={[COLORS.night, 32, 70]} />
        <group onClick={walkTo}>
          <Stage groundY={level.groundY} />
          <primitive object={level.scene} />
          {level === GALLERY && (
            <>
              <Lift engine={engine} />
              <Door engine={engine} player={player} isOpen={isDoorOpen} />
              <Crate engine={engine} />
            </>
          )}
        </group>
        {level === GALLERY && <Knot />}
        {level === GALLERY && <Wanderer engine={engine} />}
        <Character controller={player} input={input}>
          <Robot controller={player} color={COLORS.clay} />
        </Character>
        <FollowCamera engine={engine} player={player} input={input} level={level} />
        {trip && <PathDots engine={engine} player={player} trip={trip} />}
        {isDebugging && <DebugView engine={engine} player={player} />}
      </Canvas>

      <Toolbar
        title={level.name}
        profile={profile}
        isDebugging={isDebugging}
        onProfile={setProfile}
        onDebug={setDebugging}
        onFile={onFile}
      />
      <Help />
      {nearest && (
        <button
          id="prompt"
          type="button"
          className="panel"
          onClick={interact}
          onMouseDown={(event) => event.preventDefault()}
        >
          <kbd>E</kbd>{" "}
          {title === "door" ? `${isDoorOpen ? "Close" : "Open"} the door` : String(title)}
        </button>
      )}
      {reading && (
        <aside id="card" className="panel" role="status">
          <h2>{String(title)}</h2>
          <p>
            {String(text ?? "Give this object a custom property called text, and it shows here.")}
          </p>
        </aside>
      )}
    </>
  );
}
