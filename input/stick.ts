/** The tilt of a stick, as on a screen. Its length is at most 1. */
export interface Stick {
  /** From −1 (left) to 1 (right). */
  x: number;
  /** From −1 (up) to 1 (down). */
  y: number;
}

/**
 * Adds a raw tilt to `stick`, whose length stays at most 1. The tilt is stretched so that it rises
 * from 0 at the rim of the dead zone.
 */
export function addTilt(stick: Stick, x: number, y: number, deadZone: number): void {
  const tilt = Math.sqrt(x * x + y * y);
  if (!(tilt > deadZone)) return;
  const scale = (Math.min(tilt, 1) - deadZone) / (1 - deadZone) / tilt;
  const sumX = stick.x + x * scale, sumY = stick.y + y * scale;
  const excess = Math.max(1, Math.sqrt(sumX * sumX + sumY * sumY));
  stick.x = sumX / excess;
  stick.y = sumY / excess;
}
