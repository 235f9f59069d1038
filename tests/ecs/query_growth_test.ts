import { assertEquals } from "@std/assert";
import { HealthComponent, Scene } from "../../ecs/mod.ts";

Deno.test("A query whose last match goes while the storage grows lists no ids", () => {
  const scene = new Scene(), query = scene.query(HealthComponent), entity = scene.createEntity();
  entity.addComponent(HealthComponent);
  assertEquals([...query.ids], [entity.id]);
  scene.destroyEntity(entity);
  for (let i = 0; i < 300; i++) scene.createEntity();
  assertEquals([...query.ids], []);
});
