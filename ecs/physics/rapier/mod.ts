/**
 * Rapier 2D as the rigid-body engine of a scene.
 *
 * @module
 */

export {};
