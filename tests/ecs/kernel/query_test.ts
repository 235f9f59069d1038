import { assertEquals } from "@std/assert";
import { CrowdAgentComponent, HealthComponent, Scene } from "../../../ecs/mod.ts";
import { agent, topDown } from "../support.ts";

Deno.test("A query whose last match goes while the storage grows lists no ids", () => {
  const scene = new Scene(), query = scene.query(HealthComponent), entity = scene.createEntity();
  entity.addComponent(HealthComponent);
  assertEquals([...query.ids], [entity.id]);
  scene.destroyEntity(entity);
  for (let i = 0; i < 300; i++) scene.createEntity();
  assertEquals([...query.ids], []);
});

Deno.test("A loop over ids skips none, whoever reads the same query inside it", () => {
  const scene = topDown(), query = scene.query(CrowdAgentComponent), left: number[] = [];
  for (let i = 0; i < 4; i++) agent(scene, 3 * i, 0);
  for (const id of query.ids) {
    scene.destroyEntity(scene.getEntity(id)!);
    left.push(scene.queryNearest({ x: 0, y: 0 }, 9).length, query.ids.length);
  }
  assertEquals(left, [3, 3, 2, 2, 1, 1, 0, 0]);
});
