import { type ComponentType, defineComponent } from "../kernel/component.ts";
import { amountField, bitsField, lengthField } from "../kernel/field.ts";
import { keepInWorldSpace } from "../transform/hierarchy.ts";
import { TransformComponent } from "../transform/transform.ts";

/** A pickup that flies to a collector who comes near. It brings a transform. */
export interface XPGemComponent {
  /**
   * What it adds to the collector's `xp`.
   * @default {1}
   */
  xpValue: number;
  /**
   * How near a collector must come to attract it.
   * @default {3 m}
   */
  attractionRadius: number;
  /**
   * How fast it then flies, in units a second. A collector that is faster outruns it.
   * @default {10 m/s}
   */
  moveSpeed: number;
  /** Once set it stays set, and the gem flies to the nearest collector from any distance. */
  isAttracted: boolean;
}

/** An experience gem. */
export const XPGemComponent: ComponentType<XPGemComponent> = defineComponent<XPGemComponent>(
  "XPGemComponent",
  {
    xpValue: amountField(1),
    attractionRadius: lengthField(3),
    moveSpeed: lengthField(10),
    isAttracted: false,
  },
  {
    requires: [TransformComponent],
    prepare: (_values, entity, action) => keepInWorldSpace(action, entity, XPGemComponent),
  },
);

/** Attracts gems and picks them up. It brings a transform. */
export interface XPCollectorComponent {
  /** The value of the gems picked up so far. */
  xp: number;
  /**
   * How near a gem must come to be picked up.
   * @default {0.5 m}
   */
  pickupRadius: number;
  /**
   * A distance added to every gem's `attractionRadius`.
   * @default {0}
   */
  magnetBonus: number;
  /**
   * The categories of the bodies through which it neither attracts a gem nor picks one up.
   * @default {0}
   */
  blockedBy: number;
}

/** A collector of gems. */
export const XPCollectorComponent: ComponentType<XPCollectorComponent> = defineComponent<
  XPCollectorComponent
>("XPCollectorComponent", {
  xp: 0,
  pickupRadius: lengthField(0.5),
  magnetBonus: lengthField(0),
  blockedBy: bitsField(0),
}, {
  requires: [TransformComponent],
});
