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
 * Part of a tick by which a frame may fall short and still run it. Without it, frames that add up
 * to a whole tick would run it late whenever their sum rounds down.
 */
export const TICK_SLACK = 1e-6;

/** Sine of the angle below which three points of an outline count as one straight line. */
export const STRAIGHT = 1e-9;
