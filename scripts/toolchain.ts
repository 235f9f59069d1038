// What the task scripts share: the manifest, running Deno, and finding out whether JSR answers.

import config from "../deno.json" with { type: "json" };

export { config };

/** The repository's folder. */
export const ROOT: URL = new URL("..", import.meta.url);

/** The source file of each public entry. */
export const ENTRIES: string[] = Object.values(config.exports);

/** Runs Deno in the repository's folder, and returns its exit code. */
export async function deno(...args: string[]): Promise<number> {
  return (await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).spawn().status).code;
}

/** Runs Deno in the repository's folder, and returns what it printed. Throws with its own message. */
export async function denoOutput(action: string, ...args: string[]): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args,
    cwd: ROOT,
    env: { NO_COLOR: "1" },
  }).output();
  const decoder = new TextDecoder();
  if (!success) throw new Error(`Cannot ${action}:\n${decoder.decode(stderr)}`);
  return decoder.decode(stdout);
}

/** Whether JSR can be used. `SIDLE_OFFLINE=1` says no without asking. */
export async function jsrAnswers(): Promise<boolean> {
  if (Deno.env.get("SIDLE_OFFLINE") === "1") return false;
  try {
    const response = await fetch("https://jsr.io/@std/assert/meta.json", {
      signal: AbortSignal.timeout(3000),
    });
    await response.body?.cancel();
    return response.ok;
  } catch {
    return false;
  }
}
