// How the nodes of a `TriangleTree` lie in their array. Hot code copies what it needs of this into
// constants of its own: V8 folds those, but fetches an imported one at each use.

/** A link is an index shifted by `SHIFT`, with a leaf's number of triangles in the bits of `COUNT`. */
export const SHIFT = 4, COUNT = 15;
/** Numbers in a node, and the place of its link among them. */
export const NODE = 8, LINK = 6;
