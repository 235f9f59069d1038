import { Canvas, useThree } from "@react-three/fiber";
import type { Trip } from "@sidle/physics/controller";
import type { SceneImport } from "@sidle/physics/engine";
import {
  Character,
  FollowCamera,
  Level,
  Physics,
  useCharacter,
  usePhysics,
} from "@sidle/physics/fiber";
import type { Obstacle } from "@sidle/physics/grid";
import { useNearestInteractable } from "@sidle/physics/react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { Box3 } from "three";
import { COLORS } from "./art.ts";
import type { Files } from "./files.ts";
import { Fixtures, openDoor } from "./fixtures.tsx";
import { SEA, THIN } from "./gallery.ts";
import { Card, Help, Progress, Prompt, Report, type Settings, Toolbar } from "./hud.tsx";
import { PathDots } from "./path_dots.tsx";
import type { Place } from "./place.ts";
import { Robot } from "./robot.tsx";
import { Stage } from "./stage.tsx";
import { Visitors } from "./visitors.tsx";

interface Props {
  place: Place;
  onFiles(files: Files): void;
  /** Goes back to the gallery, from a dropped model. */
  onLeave?(): void;
  /** More cards to show. */
  children: ReactNode;
}

const CONTROLS = { buttons: { use: { keys: ["KeyE"], gamepad: [2] } } };
const WAYS = { maxDrop: 4, jump: true, climb: true, onDoor: openDoor };

/** `?lite` draws fewer pixels and no shadows, for a machine with no graphics card. */
const IS_LITE = new URLSearchParams(location.search).has("lite");

/** Inside the player: tells the page what is in reach, and gives the console something to try. */
function Senses({ onNear }: { onNear(obstacle: Obstacle | null): void }): null {
  const engine = usePhysics(), player = useCharacter(), camera = useThree(({ camera }) => camera);
  const nearest = useNearestInteractable(engine, player);
  useEffect(() => onNear(nearest), [nearest, onNear]);
  // Try `portfolio.player.setVelocity({ x: 0, y: 15, z: 0 })`.
  useEffect(() => void Object.assign(globalThis, { portfolio: { engine, player, camera } }));
  return null;
}

/** One place, with the player in it and the page round it. */
export function Visit({ place, onFiles, onLeave, children }: Props): ReactNode {
  const isGallery = !onLeave;
  // A dropped model is likely to be at true scale, with narrow doors, and may be only a prop.
  const [settings, setSettings] = useState<Settings>({ profile: isGallery ? "default" : "human" });
  const groundY = useMemo(
    () => isGallery ? null : new Box3().setFromObject(place.scene).min.y,
    [isGallery, place],
  );

  const [imported, setImported] = useState<SceneImport>();
  const [progress, setProgress] = useState(0);
  const [trip, setTrip] = useState<Trip>(), [wayless, setWayless] = useState<Trip>();
  const [nearest, setNearest] = useState<Obstacle | null>(null);
  const [reading, setReading] = useState<Obstacle | null>(null);
  if (reading && reading !== nearest) setReading(null);
  const use = (): void =>
    nearest?.door && isGallery ? openDoor() : setReading(reading ? null : nearest);

  return (
    <>
      <Canvas
        shadows={!IS_LITE && "percentage"}
        dpr={IS_LITE ? 0.5 : [1, 2]}
        gl={{ antialias: !IS_LITE }}
        camera={{ fov: 50, near: 0.1, far: 400 }}
        flat
      >
        <color attach="background" args={[COLORS.night]} />
        <fog attach="fog" args={[COLORS.night, 40, isGallery ? 80 : 300]} />
        <Physics
          groundY={groundY}
          killY={(groundY ?? SEA) - 2}
          debug={settings.isDebugging}
        >
          <Level
            walkOnClick={WAYS}
            onImport={setImported}
            onProgress={(fraction) => setProgress(Math.floor(100 * fraction))}
            onTrip={setTrip}
          >
            <primitive object={place.scene} />
            {isGallery && <Fixtures />}
            <Stage groundY={groundY ?? SEA} brightness={isGallery ? 1 : 0.75} />
          </Level>
          {isGallery && <Visitors />}
          <Character
            profile={settings.profile}
            controls={CONTROLS}
            onPress={use}
          >
            <Robot color={COLORS.clay} />
            <Senses onNear={setNearest} />
            {trip && <PathDots trip={trip} onNoWay={setWayless} />}
          </Character>
          <FollowCamera
            person={settings.isFirstPerson ? "first" : "third"}
            {...isGallery && { distance: 17, yaw: 0.16, ignore: THIN }}
            pitch={settings.isFirstPerson ? 0 : isGallery ? 0.55 : 0.35}
          />
        </Physics>
      </Canvas>

      <div id="hud">
        <Toolbar title={place.name} settings={settings} onChange={setSettings} onFiles={onFiles} />
        <div id="cards">
          {children}
          {!isGallery && progress < 100 && <Progress percent={progress} />}
          {onLeave && imported && <Report notes={place.notes} {...imported} onLeave={onLeave} />}
          {reading && <Card obstacle={reading} />}
        </div>
        {trip && wayless === trip && (
          <p
            id="no-way"
            className="panel"
            role="status"
            onAnimationEnd={() => setWayless(undefined)}
          >
            There is no way there
          </p>
        )}
        {nearest && <Prompt obstacle={nearest} onUse={use} />}
        <Help />
      </div>
    </>
  );
}
