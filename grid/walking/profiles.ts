import { checkOneOf, checkPositive, checkRange, checkType } from "../../core/check.ts";

/** How a character is built and how it moves. */
export interface PhysicsProfile {
  /** Its body: an upright cylinder. */
  readonly character: {
    /** In metres. It passes a door 1 cm wider than twice this. */
    readonly radius: number;
    /** In metres, standing. Crouching halves it. */
    readonly height: number;
    /** In kg. Of two characters that overlap, the lighter gives more way. */
    readonly mass: number;
  };
  /** How it answers input. */
  readonly movement: {
    /** Top speed in m/s. */
    readonly walkSpeed: number;
    /** Top speed with `sprint`, in m/s. */
    readonly runSpeed: number;
    /** Rate per second at which velocity nears its target. Low feels like ice; high, abrupt. */
    readonly acceleration: number;
    /** The same rate with no input. */
    readonly deceleration: number;
    /** How fast it turns toward its travel, in radians per second. */
    readonly rotationSpeed: number;
    /**
     * Speed on a ladder, in m/s.
     * @default {2}
     */
    readonly climbSpeed?: number;
  };
  /** The forces on it. */
  readonly physics: {
    /** Added to `deceleration` on the ground, per second. */
    readonly friction: number;
    /** In m/s², negative. */
    readonly gravity: number;
    /** Take-off speed in m/s. The apex is its square over twice the gravity. */
    readonly jumpForce: number;
    /** Scales both rates in the air: 0 cannot steer a jump, 1 steers as on the ground. */
    readonly airControl: number;
  };
  /** What it does on meeting something. */
  readonly collision: {
    /** The heaviest obstacle, in kg, that it pushes at full speed. Heavier ones go slower. */
    readonly pushForce: number;
    /** The steepest ramp that it walks on, in degrees. It slides down steeper ones. */
    readonly maxSlope: number;
    /** Tallest ledge climbed without jumping, in metres. Low catches on kerbs; high climbs chairs. */
    readonly stepHeight: number;
  };
}

/** The `climbSpeed` of a profile that has none, in m/s. */
export const CLIMB_SPEED = 2;

/** The names of {@linkcode PROFILES}. */
export type ProfileName = "default" | "heavy" | "light" | "human";

/** A profile's name, or some of its fields to lay over the default one. */
export type ProfileChoice =
  | ProfileName
  | { readonly [Section in keyof PhysicsProfile]?: Partial<PhysicsProfile[Section]> };

function profile(
  [radius, height, mass]: number[],
  [walkSpeed, runSpeed, acceleration, deceleration, rotationSpeed, climbSpeed]: number[],
  [friction, gravity, jumpForce, airControl]: number[],
  [pushForce, maxSlope, stepHeight]: number[],
): PhysicsProfile {
  const { freeze } = Object, climbing = climbSpeed === undefined ? {} : { climbSpeed };
  return freeze({
    character: freeze({ radius, height, mass }),
    movement: freeze({
      walkSpeed,
      runSpeed,
      acceleration,
      deceleration,
      rotationSpeed,
      ...climbing,
    }),
    physics: freeze({ friction, gravity, jumpForce, airControl }),
    collision: freeze({ pushForce, maxSlope, stepHeight }),
  });
}

function builtIn(): Record<ProfileName, PhysicsProfile> {
  return Object.freeze({
    default: profile([0.5, 1.8, 70], [6, 12, 30, 20, 10], [8, -20, 8, 0.3], [50, 45, 0.3]),
    heavy: profile([0.6, 2, 100], [4, 8, 20, 15, 6], [10, -25, 6, 0.2], [100, 30, 0.2]),
    light: profile([0.4, 1.6, 50], [8, 16, 40, 25, 14], [6, -18, 10, 0.5], [30, 50, 0.4]),
    human: profile([0.3, 1.8, 70], [1.6, 4.5, 12, 12, 10], [8, -20, 5, 0.3], [50, 45, 0.3]),
  });
}

/** The built-in profiles. `human` is for interiors at true scale, with doors under a metre wide. */
export const PROFILES: Readonly<Record<ProfileName, PhysicsProfile>> = /* @__PURE__ */ builtIn();

/** Profiles by their numbers. A crowd made with one choice shares one, which saves memory and time. */
const recent = /* @__PURE__ */ new Map<string, PhysicsProfile>();
const MOST_RECENT = 64;

/** The whole, checked profile that a choice stands for. */
export function resolveProfile(action: string, choice: ProfileChoice = "default"): PhysicsProfile {
  if (typeof choice === "string") {
    return PROFILES[checkOneOf(action, "profile", choice, Object.keys(PROFILES) as ProfileName[])];
  }
  const given: Record<string, Record<string, number> | undefined> = choice;
  for (const section in checkType(action, "profile", given, "object")) {
    checkOneOf(action, "a section of the profile", section, Object.keys(PROFILES.default));
  }
  const sections = Object.entries(PROFILES.default).map(([section, defaults]) => {
    const fields: Record<string, number> = { ...defaults };
    const changes = checkType(action, section, given[section] ?? {}, "object");
    const names = [...Object.keys(defaults), ...section === "movement" ? ["climbSpeed"] : []];
    for (const [field, value] of Object.entries(changes)) {
      checkOneOf(action, `a field of ${section}`, field, names);
      if (value === undefined) continue;
      const name = `${section}.${field}`, most = field === "maxSlope" ? 90 : Infinity;
      if (section === "character") checkPositive(action, name, value);
      else if (field === "gravity") checkRange(action, name, value, -Infinity, 0);
      else checkRange(action, name, value, 0, most);
      fields[field] = value + 0;
    }
    return Object.values(fields);
  });
  const key = String(sections);
  if (!recent.has(key)) {
    if (recent.size === MOST_RECENT) recent.clear();
    recent.set(key, profile(sections[0], sections[1], sections[2], sections[3]));
  }
  return recent.get(key)!;
}
