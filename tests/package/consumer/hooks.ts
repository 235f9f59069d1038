// A user's React component, rendered on a server.

import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { useCharacterController, usePhysicsEngine } from "@sidle/physics/react";

function Walker() {
  const engine = usePhysicsEngine([{ id: "a", name: "Pillar", position: [0, 1, -4], radius: 1 }]);
  const { position } = useCharacterController(engine).getState();
  return createElement("p", null, position.y);
}
console.log(renderToString(createElement(Walker)));
