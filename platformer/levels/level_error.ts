/** A level file that cannot be loaded. The message names the file, the place in it and the cause. */
export class LevelError extends Error {
  /** Always `"LevelError"`. */
  override readonly name: string = "LevelError";
  /** The file at fault: the loader's `name`, or a path that `read` was asked for. */
  readonly file: string;

  /** Makes the error `Cannot load <file>: <reason>`. */
  constructor(file: string, reason: string, options?: ErrorOptions) {
    super(`Cannot load ${file}: ${reason}`, options);
    this.file = file;
  }
}

/** The first line of whatever was thrown. */
export function reasonOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split("\n")[0];
}
