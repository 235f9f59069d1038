/**
 * React Three Fiber components for a walkable scene.
 *
 * @module
 */

export {};
