/**
 * Keyboard, gamepad and touch input for all three jobs.
 *
 * @module
 */

export {};
