// Mistakes that the package's types must catch. If a type were `any`, this would not compile.

import { HealthComponent, PhysicsEngine, type Scene, TileMap } from "@sidle/physics";

export function misuse(scene: Scene): void {
  const player = new PhysicsEngine().createCharacterController();
  // @ts-expect-error A position is three's Vector3.
  player.getState().position.w;
  // @ts-expect-error There is no such event.
  player.on("landed", () => {});
  // @ts-expect-error There is no such field.
  scene.createEntity().addComponent(HealthComponent, { hitPoints: 1 });
  // @ts-expect-error A level is text.
  TileMap.fromText(7);
}
