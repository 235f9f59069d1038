// A user's program for the first job: import a three scene, and walk to an exhibit in it.

import { BoxGeometry, Group, Mesh, Vector3 } from "three";
import { importScene, PhysicsEngine } from "@sidle/physics/engine";

const gallery = new Group();
const wall = new Mesh(new BoxGeometry(8, 3, 0.2)), statue = new Mesh(new BoxGeometry(1, 2, 1));
wall.position.set(0, 1.5, -3);
statue.position.set(0, 1, -8);
statue.name = "statue";
statue.userData.interactionDistance = 1;
gallery.add(wall, statue);

const engine = new PhysicsEngine();
for (const obstacle of importScene(gallery).obstacles) engine.addObstacle(obstacle);
const visitor = engine.createCharacterController(undefined, { profile: "human" });
const trip = engine.moveTo("statue");
while (trip.status === "walking") visitor.update({}, 1 / 60);

const { position } = visitor.getState();
const near = engine.getNearestInteractable(position);
console.log(trip.status, near?.group ?? near?.id, position instanceof Vector3);
