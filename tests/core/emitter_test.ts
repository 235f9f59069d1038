import { assertEquals, assertThrows } from "@std/assert";
import { assertSpyCalls, spy } from "@std/testing/mock";
import { Emitter } from "../../core/emitter.ts";

Deno.test("Emitter delivers in order, past a listener that throws or queues", () => {
  const emitter = new Emitter<{ ping: number }>(["ping"]);
  const heard: number[] = [];
  emitter.on("ping", (n) => {
    if (n !== 1) return;
    emitter.queue("ping", 3);
    emitter.flush();
    throw new Error("first");
  });
  emitter.on("ping", (n) => heard.push(n));
  emitter.queue("ping", 1);
  emitter.queue("ping", 2);
  assertThrows(() => emitter.flush(), Error, "first");
  emitter.flush();
  assertEquals(heard, [1, 2, 3]);
});

Deno.test("Emitter does not call a listener that was removed during the delivery", () => {
  const emitter = new Emitter<{ ping: number }>(["ping"]);
  const late = spy();
  emitter.on("ping", () => stop());
  const stop = emitter.on("ping", late);
  emitter.deliver("ping", 1);
  assertSpyCalls(late, 0);
});

Deno.test("Emitter refuses a misspelt event", () => {
  const emitter = new Emitter<{ ping: number }>(["ping"]);
  assertThrows(() => emitter.on("pong" as "ping", () => {}), RangeError, '"ping", received "pong"');
});
