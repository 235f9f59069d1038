// One step of the crowd tier. Positions are solved, not velocities, so nothing bounces.
//
// A solver alone cannot hold a large horde apart: every agent presses inward, and the pressure at
// the centre grows with the horde. Here an agent that is pushed back by those ahead gives up part
// of its own travel, as people in a queue do. Two rounds then keep even 20,000 apart.
//
// Circles that press on a door wedge each other into an arch, as grain does in a hopper. So near
// the corner of a wall the agent that is ahead has right of way, and no arch forms.

import { CROWD_SKIN } from "../../core/tolerances.ts";
import { DamageComponent } from "../combat/components.ts";
import { CrowdAgentComponent, VelocityComponent } from "../motion/components.ts";
import { Sweeps } from "../motion/sweeps.ts";
import { RigidbodyComponent } from "../physics/rigidbody.ts";
import type { Entity } from "../kernel/entity.ts";
import { truncate } from "../kernel/store.ts";
import { type Point2, TransformComponent } from "../transform/transform.ts";
import { Poses } from "../transform/poses.ts";
import type { Registry } from "../kernel/registry.ts";
import { Box } from "../space/box_index.ts";
import { DYNAMIC, type Solid, sortSolids } from "../space/solid.ts";
import { Solids } from "../space/solids.ts";
import { Agents } from "./agents.ts";
import { CrowdGrid } from "./crowd_grid.ts";
import { Jostle, NEIGHBOUR_REACH } from "./jostle.ts";
import { MovingSensors } from "./sensing.ts";
import { Touches } from "./touches.ts";
import { AgentSweep } from "./agent_sweep.ts";

/** The resistance, as a part of its radius, at which an agent stops pressing altogether. */
const FULL_RESISTANCE = 0.1;
/** How much of the way to its new restraint an agent goes in a step. More makes a crowd pulse. */
const RESTRAINT_RATE = 0.25;
/** How far, as a part of its radius, an agent with no solid near may move without being swept. */
const FREE_TRAVEL = 0.45;

/** The crowd of one scene. */
export class Crowd {
  readonly #registry: Registry;
  readonly #members;
  readonly #dealers;
  readonly #damage;
  readonly #columns;
  readonly #transform;
  readonly #velocity;
  readonly #track;
  readonly #solids: Solids;
  readonly #touches: Touches;
  readonly #walker: AgentSweep;
  readonly #movingSensors: MovingSensors;
  /** The sensors that agents have entered in this step, which they may have left again. */
  readonly #entries: { sensor: Solid; id: number; x: number; y: number }[] = [];
  /** The impulses that agents give to bodies in this step. */
  readonly #pushes: { body: Entity; x: number; y: number; at: Point2 }[] = [];
  readonly #grid = new CrowdGrid();
  readonly #jostle = new Jostle();
  readonly #bounds = new Box();
  readonly #box = new Box();
  readonly #skin: number;
  #agents = new Agents(0);
  #largestRadius = NaN;
  /** The agent that the walker stands for. */
  #walking = 0;

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#members = registry.query([CrowdAgentComponent]);
    this.#dealers = registry.query([CrowdAgentComponent, DamageComponent]);
    this.#damage = registry.store(DamageComponent);
    this.#columns = registry.store(CrowdAgentComponent).columns;
    this.#transform = registry.store(TransformComponent).columns;
    this.#velocity = registry.store(VelocityComponent).columns;
    this.#track = registry.part(Poses).track;
    this.#solids = registry.part(Solids);
    this.#touches = registry.part(Touches);
    this.#walker = new AgentSweep(this.#solids, registry.unitsPerMeter, this.#noteEntry);
    this.#movingSensors = new MovingSensors(registry);
    this.#skin = CROWD_SKIN * registry.unitsPerMeter;
  }

  step(dt: number): void {
    const { ids } = this.#members;
    this.#touches.begin();
    if (ids.length > 0) {
      this.#solids.refresh();
      this.#registry.part(Sweeps).start();
      this.#movingSensors.begin(ids);
      this.#travel(ids, dt);
      this.#sort(ids);
      this.#jostle.findPairs(this.#agents, this.#grid);
      this.#markNearSolids();
      this.#jostle.separate(this.#agents, false);
      this.#respectSolids();
      this.#jostle.separate(this.#agents, true);
      this.#respectSolids();
      this.#store();
      this.#noteCrossings();
      this.#noteTouchesOfAgents();
      this.#registry.moves++;
      this.#pushBodies(dt);
    }
    this.#touches.end();
  }

  /** Shortens each agent's travel by its restraint and adds its knockback. */
  #travel(ids: Int32Array, dt: number): void {
    const { x, y } = this.#transform, { fromX, fromY, restraint } = this.#track;
    const { radius, knockbackX, knockbackY, knockbackDrag } = this.#columns;
    const spent = this.#walker.touch;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      x[id] -= (x[id] - fromX[id]) * restraint[id];
      y[id] -= (y[id] - fromY[id]) * restraint[id];
      if (knockbackX[id] !== 0 || knockbackY[id] !== 0) {
        const moving = Math.abs(knockbackX[id]) + Math.abs(knockbackY[id]) > spent;
        const kept = moving ? Math.max(0, 1 - knockbackDrag[id] * dt) : 0;
        x[id] += knockbackX[id] * dt;
        y[id] += knockbackY[id] * dt;
        knockbackX[id] *= kept;
        knockbackY[id] *= kept;
      }
      const travel = Math.max(Math.abs(x[id] - fromX[id]), Math.abs(y[id] - fromY[id]));
      if (travel > FREE_TRAVEL * radius[id]) this.#sweepAhead(id);
    }
  }

  /** Stops a fast agent now, or it would jostle those beyond a wall that it never passes. */
  #sweepAhead(id: number): void {
    const { x, y } = this.#transform, { fromX, fromY } = this.#track, walker = this.#walker;
    this.#becomeAgent(id);
    walker.dx = x[id] - (walker.x = fromX[id]);
    walker.dy = y[id] - (walker.y = fromY[id]);
    walker.walk();
    x[id] = fromX[id] = walker.x;
    y[id] = fromY[id] = walker.y;
  }

  #becomeAgent(id: number): void {
    const { radius, categoryBits, maskBits } = this.#columns, walker = this.#walker;
    this.#walking = id;
    walker.radius = radius[id];
    walker.categoryBits = categoryBits[id] | 0;
    walker.maskBits = maskBits[id] | 0;
  }

  /** Sizes the cells for the usual agent, sorts the crowd into them and copies it in that order. */
  #sort(ids: Int32Array): void {
    const count = ids.length, { radius } = this.#columns, grid = this.#grid;
    let sum = 0, largest = 0, usual = 0;
    for (let i = 0; i < count; i++) sum += radius[ids[i]];
    for (let i = 0; i < count; i++) {
      const own = radius[ids[i]];
      if (own > largest) largest = own;
      if (own > usual && own * count <= 2 * sum) usual = own;
    }
    this.#largestRadius = largest;
    this.#jostle.usualRadius = usual;
    grid.cellSize = 2 * usual * NEIGHBOUR_REACH;
    grid.sort(ids, this.#transform.x, this.#transform.y);
    if (this.#agents.x.length < count) this.#agents = new Agents(2 * count);
    this.#agents.count = count;
    this.#load();
  }

  #load(): void {
    const agents = this.#agents, { ids } = this.#grid, bounds = this.#bounds;
    const { x, y } = this.#transform, { fromX, fromY } = this.#track, velocity = this.#velocity;
    const { radius, mass, categoryBits, maskBits } = this.#columns;
    let minX = Infinity, minY = Infinity, maxX = -Infinity, maxY = -Infinity;
    for (let i = 0; i < agents.count; i++) {
      const id = ids[i], atX = agents.x[i] = x[id], atY = agents.y[i] = y[id];
      agents.safeX[i] = fromX[id];
      agents.safeY[i] = fromY[id];
      const wishX = velocity.x[id], wishY = velocity.y[id];
      const speed = Math.sqrt(wishX * wishX + wishY * wishY), scale = speed > 0 ? 1 / speed : 0;
      agents.headingX[i] = wishX * scale;
      agents.headingY[i] = wishY * scale;
      agents.radius[i] = radius[id];
      agents.mass[i] = mass[id];
      agents.categoryBits[i] = categoryBits[id];
      agents.maskBits[i] = maskBits[id];
      agents.dealsDamage[i] = +this.#damage.has(id);
      if (atX < minX) minX = atX;
      if (atY < minY) minY = atY;
      if (atX > maxX) maxX = atX;
      if (atY > maxY) maxY = atY;
    }
    agents.resistance.fill(0, 0, agents.count);
    agents.atCorner.fill(0, 0, agents.count);
    agents.isClear.fill(0, 0, agents.count);
    bounds.minX = minX;
    bounds.minY = minY;
    bounds.maxX = maxX;
    bounds.maxY = maxY;
  }

  /** The box round `box` in which an agent's centre is near it. The next call overwrites it. */
  #widened(box: Box): Box {
    const wide = this.#box, margin = 2 * this.#largestRadius + this.#skin;
    wide.minX = box.minX - margin;
    wide.minY = box.minY - margin;
    wide.maxX = box.maxX + margin;
    wide.maxY = box.maxY + margin;
    return wide;
  }

  /** Solids look for agents when they are the fewer, which spares most of a horde any search. */
  #markNearSolids(): void {
    const { count, x, y, radius, nearSolid, atCorner } = this.#agents;
    const grid = this.#grid, skin = this.#skin;
    const solids = this.#solids.find(this.#widened(this.#bounds));
    nearSolid.fill(solids > count ? 1 : 0, 0, count);
    if (solids > count) return this.#markCorners();
    for (let s = 0; s < solids; s++) {
      const solid = this.#solids.found[s], { minX, minY, maxX, maxY } = solid;
      for (let k = 0, found = grid.find(this.#widened(solid)); k < found; k++) {
        const i = grid.found[k], margin = 2 * radius[i] + skin;
        const isNear = +(x[i] > minX - margin) & +(x[i] < maxX + margin) &
          +(y[i] > minY - margin) & +(y[i] < maxY + margin);
        if (isNear === 0) continue;
        nearSolid[i] = 1;
        atCorner[i] ||= +this.#standAt(i).isAtCornerOf(solid);
      }
    }
  }

  /** Agents look for corners, if they have a neighbour to give way to. */
  #markCorners(): void {
    const { count, atCorner } = this.#agents, { pairs, end } = this.#jostle;
    for (let at = 0; at < end; at++) atCorner[pairs[at]] = 1;
    for (let i = 0; i < count; i++) atCorner[i] &&= +this.#standAt(i).isAtCorner();
  }

  /** Makes the walker the agent at one place of the grid. */
  #standAt(i: number): AgentSweep {
    const walker = this.#walker;
    this.#becomeAgent(this.#grid.ids[i]);
    walker.x = this.#agents.x[i];
    walker.y = this.#agents.y[i];
    return walker;
  }

  /** Walks each agent that might meet a solid from its last safe place to where it wants to be. */
  #respectSolids(): void {
    const { count, x, y, safeX, safeY, radius, nearSolid, isClear } = this.#agents;
    const walker = this.#walker;
    for (let i = 0; i < count; i++) {
      const dx = x[i] - safeX[i], dy = y[i] - safeY[i], free = FREE_TRAVEL * radius[i];
      if (nearSolid[i] === 0 && !(Math.abs(dx) > free || Math.abs(dy) > free)) continue;
      if (isClear[i] !== 0 && dx === 0 && dy === 0) continue;
      nearSolid[i] = 1;
      this.#becomeAgent(this.#grid.ids[i]);
      walker.x = safeX[i];
      walker.y = safeY[i];
      walker.dx = dx;
      walker.dy = dy;
      walker.walk();
      x[i] = safeX[i] = walker.x;
      y[i] = safeY[i] = walker.y;
      isClear[i] = +walker.wasClear;
    }
  }

  #store(): void {
    const agents = this.#agents, { ids } = this.#grid, { resistance, radius, nearSolid } = agents;
    const { x, y } = this.#transform, { fromX, fromY, restraint } = this.#track;
    for (let i = 0; i < agents.count; i++) {
      const id = ids[i], wanted = Math.min(1, resistance[i] / (FULL_RESISTANCE * radius[i]));
      const eased = restraint[id] + (wanted - restraint[id]) * RESTRAINT_RATE;
      x[id] = fromX[id] = agents.x[i];
      y[id] = fromY[id] = agents.y[i];
      restraint[id] = eased > Number.EPSILON ? eased : 0;
      if (nearSolid[i] !== 0 && agents.isClear[i] === 0) this.#noteTouchesOfSolids(id);
    }
  }

  #noteTouchesOfSolids(id: number): void {
    const walker = this.#walker, touches = this.#touches, agent = this.#registry.entities[id]!;
    this.#becomeAgent(id);
    walker.x = this.#transform.x[id];
    walker.y = this.#transform.y[id];
    const count = this.#solids.find(
      this.#box.around(walker.x, walker.y, walker.radius + this.#skin),
    );
    if (count > 1) sortSolids(this.#solids.found, count);
    let pushed: Entity | undefined;
    for (let k = 0; k < count; k++) {
      const solid = this.#solids.found[k];
      if (!walker.meets(solid)) continue;
      walker.measure(solid);
      if (!(walker.gap <= (solid.isSensor ? 0 : this.#skin))) continue;
      if (solid.isSensor) {
        touches.sense(solid.entity, agent, walker.categoryBits, walker);
        continue;
      }
      touches.add(solid.entity, agent, walker.categoryBits);
      touches.add(agent, solid.entity, solid.categoryBits);
      // Within the skin but not against it, the body is getting away.
      if (solid.firmness !== DYNAMIC || solid.entity === pushed || walker.gap > walker.touch) {
        continue;
      }
      if (this.#columns.pushForce[id] > 0) this.#notePush(id, pushed = solid.entity);
    }
  }

  /** After the walker has measured a body. An agent that walks aslant pushes it less. */
  #notePush(id: number, body: Entity): void {
    const { x, y, radius, normalX, normalY } = this.#walker;
    const wishX = this.#velocity.x[id], wishY = this.#velocity.y[id];
    const inward = -(wishX * normalX + wishY * normalY) / Math.sqrt(wishX * wishX + wishY * wishY);
    if (!(inward > 0)) return;
    const force = -inward * this.#columns.pushForce[id];
    const at = { x: x - radius * normalX, y: y - radius * normalY };
    this.#pushes.push({ body, x: force * normalX, y: force * normalY, at });
  }

  #pushBodies(dt: number): void {
    if (this.#pushes.length === 0) return;
    for (const { body, x, y, at } of this.#pushes.splice(0)) {
      body.getComponent(RigidbodyComponent).applyImpulse(x * dt, y * dt, at);
    }
  }

  readonly #noteEntry = (sensor: Solid, { x, y }: Point2): void => {
    this.#entries.push({ sensor, id: this.#walking, x, y });
  };

  /** After the stays in sensors, so that an agent which ends the step in one is reported there. */
  #noteCrossings(): void {
    const entries = this.#entries, { entities } = this.#registry, { categoryBits } = this.#columns;
    for (let i = 0; i < entries.length; i++) {
      const { sensor, id } = entries[i];
      this.#touches.sense(sensor.entity, entities[id]!, categoryBits[id] | 0, entries[i]);
    }
    truncate(entries, 0);
    this.#movingSensors.finish(this.#agents, this.#grid);
  }

  /** Agents of one category hurt each other only where just one of the two deals damage. */
  #noteTouchesOfAgents(): void {
    if (this.#dealers.size === 0) return;
    const { x, y, radius, categoryBits, dealsDamage } = this.#agents, { pairs, end } = this.#jostle;
    const { ids } = this.#grid, { entities } = this.#registry;
    for (let at = 0; at < end; at += 2) {
      const i = pairs[at], j = pairs[at + 1];
      if (dealsDamage[i] === dealsDamage[j] && (categoryBits[i] & categoryBits[j]) !== 0) continue;
      const dx = x[j] - x[i], dy = y[j] - y[i], reach = radius[i] + radius[j] + this.#skin;
      if (dx * dx + dy * dy > reach * reach) continue;
      this.#touches.add(entities[ids[i]]!, entities[ids[j]]!, categoryBits[j]);
      this.#touches.add(entities[ids[j]]!, entities[ids[i]]!, categoryBits[i]);
    }
  }
}
