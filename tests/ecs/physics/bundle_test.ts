import { assertEquals } from "@std/assert";
import { denoOutput, ROOT } from "../../../scripts/toolchain.ts";
import { may } from "../../support/data.ts";

/** Which engines' code a page has that imports these names. */
async function enginesIn(fromEcs: string, fromRapier = ""): Promise<string[]> {
  const entry = await Deno.makeTempFile({ suffix: ".ts" });
  await Deno.writeTextFile(
    entry,
    `export { ${fromEcs} } from "${new URL("ecs/mod.ts", ROOT)}";
    export { ${fromRapier} } from "${new URL("ecs/physics/rapier/mod.ts", ROOT)}";`,
  );
  const code = await denoOutput("bundle", "bundle", "--config=deno.json", "--minify", entry)
    .finally(() => Deno.remove(entry));
  const marks = { planck: "m_broadPhase", rapier: "drainCollisionEvents", bridge: "catchesOnSeam" };
  return Object.entries(marks).filter(([, mark]) => code.includes(mark)).map(([name]) => name);
}

Deno.test(
  "A bundle holds only the engine that its game uses",
  { ignore: !may("run") },
  async () => {
    const game = "Scene, standardSystems, RigidbodyComponent, ColliderComponent, JointComponent, " +
      "SceneDebugLines, BulletCollisionSystem";
    assertEquals(await enginesIn(game, "rapierEngine"), ["rapier", "bridge"]);
    assertEquals(await enginesIn(game), []);
    assertEquals(await enginesIn("createScene"), ["planck", "bridge"]);
  },
);
