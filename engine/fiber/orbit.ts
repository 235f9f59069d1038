import { clamp } from "../../core/math.ts";

/** Radians turned for each pixel that is dragged, and for each that a locked pointer moves. */
const DRAG_RATE = 0.006, LOCKED_RATE = 0.0025;
/** The distance grows by this part for each pixel that the wheel scrolls. */
const WHEEL_RATE = 0.001;

/** The view that the user has chosen by dragging, pinching and scrolling. */
export class Orbit {
  /** About Y, in radians. At 0 the camera looks toward −z. */
  yaw = 0;
  /** How far it looks down, in radians. */
  pitch = 0;
  /** In metres. */
  distance = 0;
  minDistance = 0;
  maxDistance = Infinity;

  /** Turns the view right and down by these angles. */
  turn(right: number, down: number): void {
    this.yaw -= right;
    this.pitch = clamp(this.pitch + down, -Math.PI / 2, Math.PI / 2);
  }

  zoom(factor: number): void {
    this.distance = clamp(this.distance * factor, this.minDistance, this.maxDistance);
  }

  /** Follows the pointers on `element` until the returned function is called. */
  listen(element: HTMLElement, locksPointer: boolean): () => void {
    const listening = new AbortController(), { signal } = listening;
    const pointers = new Map<number, { x: number; y: number }>();
    const isLocked = (): boolean => element.ownerDocument?.pointerLockElement === element;

    element.addEventListener("pointerdown", (event) => {
      pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
      if (!locksPointer || event.pointerType !== "mouse" || isLocked()) return;
      // A browser refuses just after Escape has freed the pointer. Dragging works meanwhile.
      Promise.resolve(element.requestPointerLock()).catch(() => {});
    }, { signal });
    addEventListener(
      "pointermove",
      ({ pointerId, clientX: x, clientY: y, movementX, movementY, buttons }) => {
        if (isLocked()) return this.turn(movementX * LOCKED_RATE, movementY * LOCKED_RATE);
        // The release of a button that opened a context menu is never reported.
        if (buttons === 0) pointers.delete(pointerId);
        const last = pointers.get(pointerId);
        if (!last) return;
        const other = [...pointers.values()].find((pointer) => pointer !== last);
        const gap = (to: { x: number; y: number }): number =>
          Math.max(1, Math.hypot(to.x - other!.x, to.y - other!.y));
        if (other) this.zoom(gap(last) / gap({ x, y }));
        else this.turn((x - last.x) * DRAG_RATE, (y - last.y) * DRAG_RATE);
        pointers.set(pointerId, { x, y });
      },
      { signal },
    );
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, ({ pointerId }) => pointers.delete(pointerId), {
        signal,
        capture: true,
      });
    }
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(event.deltaY * WHEEL_RATE));
    }, { signal, passive: false });

    // Otherwise a drag scrolls the page, or goes back in its history.
    const { touchAction } = element.style;
    element.style.touchAction = "none";
    return () => {
      listening.abort();
      element.style.touchAction = touchAction;
      if (isLocked()) element.ownerDocument.exitPointerLock();
    };
  }
}
