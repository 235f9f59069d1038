/**
 * Paths that jump, worked out from a controller's own numbers.
 *
 * @module
 */

export {};
