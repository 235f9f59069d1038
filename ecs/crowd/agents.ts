/** The crowd during one step, in the order of the grid, so that neighbours are near in memory. */
export class Agents {
  count = 0;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly radius: Float64Array;
  readonly mass: Float64Array;
  readonly categoryBits: Int32Array;
  readonly maskBits: Int32Array;
  readonly dealsDamage: Uint8Array;
  /** The last place that it is known to have reached without crossing a solid. */
  readonly safeX: Float64Array;
  readonly safeY: Float64Array;
  /** The unit direction of its velocity, or zero. */
  readonly headingX: Float64Array;
  readonly headingY: Float64Array;
  /** How far the agents ahead of it pushed it back in the last round of the solver. */
  readonly resistance: Float64Array;
  /** Whether a solid may be within its reach. */
  readonly nearSolid: Uint8Array;
  /** Whether it is near a corner of a static body, which may be the side of a door. */
  readonly atCorner: Uint8Array;
  /** Whether a walk in this step has found it clear of solids at its safe place. */
  readonly isClear: Uint8Array;

  constructor(capacity: number) {
    const floats = (): Float64Array => new Float64Array(capacity);
    this.categoryBits = new Int32Array(capacity);
    this.maskBits = new Int32Array(capacity);
    this.dealsDamage = new Uint8Array(capacity);
    this.nearSolid = new Uint8Array(capacity);
    this.atCorner = new Uint8Array(capacity);
    this.isClear = new Uint8Array(capacity);
    [this.x, this.y, this.radius, this.mass] = Array.from({ length: 4 }, floats);
    [this.safeX, this.safeY, this.headingX, this.headingY] = Array.from({ length: 4 }, floats);
    this.resistance = floats();
  }
}
