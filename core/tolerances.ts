// Every tolerance in the library, with its unit and its reason.

/** Gap kept between a character and a wall, in metres. Far above rounding error at 100 km. */
export const CONTACT_GAP = 1e-3;

/**
 * Depth, in metres, up to which two 3D shapes touch without overlapping. Rounding error at 100 km
 * is 1.5e-11 m.
 */
export const TOUCH = 1e-9;

/** Distance, in pixels, up to which a platformer body is flush with a face. */
export const FLUSH = 1e-9;

/**
 * The same as a part of the distance from the origin: some 45 roundings. It takes over from `FLUSH`
 * beyond 100,000 px, where one rounding begins to approach that.
 */
export const FAR_FLUSH = 1e-14;

/** Least width and height of a platformer body, in pixels. A thinner one would fit into a seam. */
export const MIN_BODY_SIZE = 1e-3;

/**
 * Part of a tick by which a frame may fall short and still run it. Without it, frames that add up
 * to a whole tick would run it late whenever their sum rounds down.
 */
export const TICK_SLACK = 1e-6;

/** Sine of the angle below which three points of an outline count as one straight line. */
export const STRAIGHT = 1e-9;

/**
 * Distance along a 3D sweep, in metres, within which a contact counts as being at its start or its
 * end. Wider than TOUCH, because a shallow approach magnifies rounding error.
 */
export const SWEEP_END = 1e-7;

/** Difference in metres up to which two heights are one level. Covers meshes stored as float32. */
export const SAME_LEVEL = 1e-6;

/**
 * The same for a mesh, in metres. A vertex 100 m out is rounded by 4e-6 m as a float32, and
 * exporters add to that.
 */
export const MESH_LEVEL = 5e-5;

/** Height, in metres, up to which a floor among triangles carries on the one beneath the soles. */
export const SEAM = 1e-3;

/**
 * How far, in metres, a character must stand on a ledge to take a further step from it. Without
 * it a wall of thin slabs would be a staircase.
 */
export const MIN_TREAD = 0.04;

/** Difference in m/s within which a velocity has reached the target that it approaches for ever. */
export const SPEED_REACHED = 1e-6;

/** Distance, in metres, within which a collider's vertices are one. planck merges at half of it. */
export const WELD = 5e-3;

/**
 * Gap, in metres, across which a crowd agent still touches something. The solver leaves it flush or
 * a little apart, and contact damage should not flicker with that.
 */
export const CROWD_SKIN = 0.02;

/** Seconds within which a countdown is over. Thirty steps of 1/60 s need not sum to exactly 0.5. */
export const TIMER_SLACK = 1e-9;

/**
 * Margin, in metres, that a path keeps beyond what walking needs, so that a character never rubs a
 * wall. Also how far a tangent may cut into the rim that it runs along.
 */
export const HAIR = 1e-5;

/** Angle, in radians, within which a tangent counts as grazing a rim and not as hidden by it. */
export const GRAZING = 1e-7;
