import { useFrame } from "@react-three/fiber";
import type { CharacterController, ProfileChoice, Trip } from "@sidle/physics/controller";
import type { PhysicsEngine } from "@sidle/physics/engine";
import { Character, usePhysics } from "@sidle/physics/fiber";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { COLORS } from "./art.ts";
import { LIFT, openDoor } from "./fixtures.tsx";
import { TERRACE } from "./gallery.ts";
import { Robot } from "./robot.tsx";

const COUNT = 12;
/** Everyone makes this round, each from another exhibit. */
const TOUR = ["Quilt", "knot", "Pond", "Obelisk", "Ripples", "Patchwork", "Dusk", "Evening"];
const PAINTS = [COLORS.blue, COLORS.teal, COLORS.gold, COLORS.leaf, COLORS.rose, COLORS.wood];
const PROFILE: ProfileChoice = {
  character: { radius: 0.32, height: 1.35 },
  movement: { walkSpeed: 2.4, runSpeed: 4.5 },
};
const WAYS = { jump: true, climb: true };
/** Seconds spent at each exhibit. */
const PAUSE = 2.5;

/** A stick, for a character that its trip has handed over. */
type Stick = { x: number; z: number };

/** Rides the lift up. It yields once a frame, having set the stick. */
function* rideLift(
  engine: PhysicsEngine,
  rider: CharacterController,
  stick: Stick,
): Generator<void> {
  const { feet } = rider.getState();
  const top = () => engine.grid.getObstacle("lift")!.hitbox.center.y + LIFT.side / 2;
  function* walkTo(z: number, mayGoOn: () => boolean): Generator<void> {
    while (feet.z > z && mayGoOn()) {
      Object.assign(stick, { x: LIFT.x - feet.x, z: -1 });
      yield;
    }
    Object.assign(stick, { x: 0, z: 0 });
  }
  const isAboard = () => rider.getState().groundObstacle?.id === "lift";
  while (!isAboard()) {
    while (top() > LIFT.lowest + 0.01) yield;
    yield* walkTo(LIFT.z, () => isAboard() || top() < 0.3);
    // Someone may have pushed it past the lift.
    if (feet.z <= LIFT.z && !isAboard()) return;
  }
  while (isAboard() && top() < TERRACE - 0.01) yield;
  yield* walkTo(LIFT.z - 1.8, () => feet.y > TERRACE - 0.3);
}

/** Goes from one exhibit to the next, by whichever way is shortest. */
function Visitor({ index }: { index: number }): ReactNode {
  const engine = usePhysics(), controller = useRef<CharacterController>(null!);
  const [self] = useState(() => ({
    input: { move: { x: 0, z: 0 } },
    stop: index,
    wait: index / 4,
    trip: undefined as Trip | undefined,
    ride: undefined as Generator<void> | undefined,
  }));

  const onLink = (_: unknown, done: () => void): void => {
    self.ride = (function* () {
      yield* rideLift(engine, controller.current, self.input.move);
      done();
    })();
  };
  useFrame((_, delta) => {
    if (self.ride?.next().done) self.ride = undefined;
    if (self.ride || self.trip?.status === "walking" || (self.wait -= delta) > 0) return;
    self.wait = PAUSE;
    const goal = TOUR[self.stop++ % TOUR.length];
    self.trip = engine.moveTo(goal, {
      controller: controller.current,
      ...WAYS,
      onDoor: openDoor,
      // A trip with no `onLink` plans without the lift.
      onLink: goal === "Quilt" ? onLink : undefined,
    });
  });

  const angle = 2 * Math.PI * index / COUNT;
  return (
    <Character
      ref={controller}
      player={false}
      profile={PROFILE}
      position={[2.4 * Math.sin(angle), 0, 0.5 + 2.4 * Math.cos(angle)]}
      facing={angle + Math.PI}
      input={self.input}
    >
      <Robot color={PAINTS[index % PAINTS.length]} />
    </Character>
  );
}

export function Visitors(): ReactNode {
  // The level prepares for the player, whose build is another.
  const engine = usePhysics();
  useEffect(() => {
    const leaving = new AbortController(), { signal } = leaving;
    engine.prepareAsync({ profile: PROFILE, ...WAYS }, { signal })
      .catch((error) => signal.aborted || reportError(error));
    return () => leaving.abort();
  }, [engine]);
  return Array.from({ length: COUNT }, (_, i) => <Visitor key={i} index={i} />);
}
