import { type Entity, registryOfEntity } from "../kernel/entity.ts";
import { CrowdAgentComponent } from "../motion/components.ts";
import { RigidbodyComponent } from "../physics/rigidbody.ts";

/** Gives an impulse to a crowd agent or a body. Any other entity ignores it. */
export function push(entity: Entity, x: number, y: number): void {
  entity.tryGetComponent(CrowdAgentComponent)?.applyKnockback(x, y);
  if (registryOfEntity(entity).heavy) {
    entity.tryGetComponent(RigidbodyComponent)?.applyImpulse(x, y);
  }
}
