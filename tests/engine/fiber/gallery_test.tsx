// The gallery example, played with no page.

import { mount } from "./support.tsx";
import { assert, assertEquals } from "@std/assert";
// @ts-types="@types/react"
import { createRef, type ReactNode } from "react";
import { Level, Physics } from "../../../engine/fiber/mod.ts";
import type { PhysicsEngine } from "../../../engine/mod.ts";
import { Fixtures, openDoor } from "../../../examples/portfolio/fixtures.tsx";
import { buildGallery, SEA, TERRACE } from "../../../examples/portfolio/gallery.ts";
import { Visitors } from "../../../examples/portfolio/visitors.tsx";

async function mountGallery(children?: ReactNode) {
  // Its pictures are painted on canvases.
  const pen = new Proxy({}, { get: () => () => {} }), engine = createRef<PhysicsEngine>();
  Object.assign(globalThis, { document: { createElement: () => ({ getContext: () => pen }) } });
  const building = buildGallery();
  Reflect.deleteProperty(globalThis, "document");
  const root = await mount(
    <Physics ref={engine} killY={SEA - 2}>
      <Level prepare={false}>
        <primitive object={building} />
        <Fixtures />
      </Level>
      {children}
    </Physics>,
  );
  return { ...root, engine: engine.current! };
}

Deno.test("the gallery's visitors open the door, take the lift, climb the ladder and jump the gap", async () => {
  await using root = await mountGallery(<Visitors />);
  const visitors = root.engine.getCharacters(), seen = new Set<string>();
  await root.frames(40 * 60, () => {
    for (const visitor of visitors) {
      const { feet, isClimbing, isGrounded, groundObstacle } = visitor.getState();
      if (feet.x > 10) seen.add("garden");
      if (feet.x > 10 && feet.z < -3.2 && isGrounded) seen.add("islet");
      if (feet.y > TERRACE - 0.1 && groundObstacle?.id === "lift") seen.add("lift");
      if (feet.y > 1.5 && isClimbing) seen.add("ladder");
      if (feet.y < SEA) seen.add("sea");
    }
  });
  assertEquals([visitors.length, [...seen].sort()], [12, ["garden", "islet", "ladder", "lift"]]);
});

Deno.test("the gallery's door stays open for the crate, and shuts once it has gone", async () => {
  await using root = await mountGallery();
  const { engine } = root, door = () => engine.grid.getObstacle("door")!.hitbox.center.z;
  const shut = door();
  openDoor();
  await root.frames(60);
  engine.moveObstacle("crate", { x: 9.2, y: 0.55, z: 5.8 });
  await root.frames(300);
  assert(door() < shut - 2.3);
  engine.moveObstacle("crate", { x: 6, y: 0.55, z: 5.8 });
  await root.frames(60);
  assert(Math.abs(door() - shut) < 1e-9);
});
