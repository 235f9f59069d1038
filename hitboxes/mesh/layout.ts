// How a tree's nodes and a list's triangles lie in their arrays. Hot code copies what it needs of this
// into constants of its own: V8 folds those, but fetches an imported one at each use, which made a
// step a tenth slower.

// A node of a `TriangleTree`.
/** A link is an index shifted by `SHIFT`, with a leaf's number of triangles in the bits of `COUNT`. */
export const SHIFT = 4, COUNT = 15;
/** Numbers in a node, and the place of its link among them. */
export const NODE = 8, LINK = 6;

// A triangle's record. Its three corners come first, wound as a piece's outline is.
/** The least x, y and z. The bounds include the rounding. */
export const MIN = 9;
/** The greatest x, y and z. */
export const MAX = 12;
/** The unit normal, which never points down; zero for a line or a point. */
export const NORMAL = 15;
/** What to add to a cylinder's radius: the radius of a round piece, or minus `floorInset`. */
export const ROUNDING = 18;
/** `FLOOR`, `STEEP` or `STEEP_TO_SOLES`. */
export const KIND = 19;
/** Numbers in a record. */
export const RECORD = 20;

/** Within the greatest gradient, on either side. It meets the whole of a walker. */
export const FLOOR = 0;
/** Too steep to stand on. It meets a walker only above the shins. */
export const STEEP = 1;
/** A face of an upright ramp that is too steep. It meets the whole of a walker. */
export const STEEP_TO_SOLES = 2;
