import { assertEquals, assertThrows } from "@std/assert";
import { Emitter } from "../../core/emitter.ts";
import { EventQueue } from "../../core/event_queue.ts";

Deno.test("emitters that share a queue deliver in one order, once it is released", () => {
  const queue = new EventQueue(), heard: number[] = [];
  const [a, b] = [0, 1].map(() => new Emitter<{ tick: number }>(["tick"], queue));
  for (const emitter of [a, b]) emitter.on("tick", (number) => heard.push(number));
  queue.hold();
  a.queue("tick", 1);
  b.queue("tick", 2);
  a.queue("tick", 3, () => !heard.includes(2));
  queue.later(() => b.queue("tick", 4));
  a.flush();
  assertEquals(heard, []);
  queue.release();
  assertEquals(heard, [1, 2, 4]);
});

Deno.test("a call that throws stops no other, and its error waits for flush", () => {
  const queue = new EventQueue(), heard: string[] = [];
  queue.later(() => JSON.parse("{"));
  queue.later(() => heard.push("second"));
  queue.deliver();
  assertEquals(heard, ["second"]);
  assertThrows(() => queue.flush(), SyntaxError);
  queue.flush();
});
