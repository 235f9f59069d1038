// Prints every gate of bench/gates/ beside its figure, and fails if one is missed.
// `deno task bench:gate [table…]` runs only the named tables.

import type { Gate, LimitGate, SpeedGate } from "./support/gates.ts";

const RUNS = 3;

interface BenchReport {
  benches: { group: string; name: string; results: { ok?: { avg: number } }[] }[];
}

/** Best mean time, in nanoseconds, of each "group/name" in a file. */
async function bestTimes(file: string): Promise<Map<string, number>> {
  const best = new Map<string, number>();
  for (let run = 0; run < RUNS; run++) {
    const { success, stdout } = await new Deno.Command(Deno.execPath(), {
      args: ["task", "--quiet", "bench", "--json", `bench/${file}`],
      stderr: "inherit",
    }).output();
    const text = new TextDecoder().decode(stdout);
    if (!success) throw new Error(`bench/${file} failed:\n${text}`);
    const report: BenchReport = JSON.parse(text.slice(text.search(/^\{$/m)));
    for (const { group, name, results } of report.benches) {
      const key = `${group}/${name}`;
      best.set(key, Math.min(best.get(key) ?? Infinity, results[0].ok?.avg ?? Infinity));
    }
  }
  return best;
}

const timesByFile = new Map<string, Map<string, number>>();

function showTime(nanoseconds: number): string {
  const [divisor, unit] = nanoseconds >= 1e6 ? [1e6, "ms"] : [1e3, "µs"];
  return `${Number((nanoseconds / divisor).toPrecision(3))} ${unit}`;
}

async function judgeSpeed(gate: SpeedGate): Promise<[met: boolean, line: string]> {
  if (!timesByFile.has(gate.file)) timesByFile.set(gate.file, await bestTimes(gate.file));
  const times = timesByFile.get(gate.file)!;
  const ours = times.get(`${gate.group}/sidle`) ?? NaN;
  const theirs = times.get(`${gate.group}/${gate.peer}`) ?? NaN;
  const [met, figure] = gate.faster
    ? [theirs / ours >= gate.faster, `${(theirs / ours).toFixed(2)}× faster (gate ${gate.faster}×)`]
    : [
      ours / theirs <= gate.atMost!,
      `${(ours / theirs).toFixed(2)}× its time (gate ${gate.atMost}×)`,
    ];
  return [met, `${gate.group}, ${gate.peer}: ${figure}; ${showTime(ours)} to ${showTime(theirs)}`];
}

async function judgeLimit(gate: LimitGate): Promise<[met: boolean, line: string]> {
  const figure = await gate.measure();
  const { name, unit, limit = Infinity, least = -Infinity } = gate;
  const bound = Number((gate.limit ?? least).toPrecision(4));
  return [
    figure <= limit && figure >= least,
    `${name}: ${figure.toFixed(2)} ${unit} (gate ${bound})`,
  ];
}

const folder = new URL("gates/", import.meta.url);
const tables = [...Deno.readDirSync(folder)].map(({ name }) => name.replace(/\.ts$/, "")).sort();
const unknown = Deno.args.find((name) => !tables.includes(name));
if (unknown) {
  console.error(`There is no gate table "${unknown}". The tables are ${tables.join(", ")}.`);
  Deno.exit(2);
}

/** Prints one table, and returns whether all its gates were met. */
async function judgeTable(table: string): Promise<boolean> {
  console.log(`\n${table}`);
  const { GATES }: { GATES: Gate[] } = await import(new URL(`${table}.ts`, folder).href);
  let isMet = true;
  for (const gate of GATES) {
    const [met, line] = "peer" in gate ? await judgeSpeed(gate) : await judgeLimit(gate);
    console.log(`  ${met ? "met   " : "MISSED"} ${line}`);
    isMet &&= met;
  }
  return isMet;
}

const chosen = Deno.args.length > 0 ? Deno.args : tables;
if (chosen.length === 1) Deno.exit(await judgeTable(chosen[0]) ? 0 : 1);

// Each table gets a process, since what V8 has learnt from one slows both sides of the next.
const failed: string[] = [];
for (const table of chosen) {
  const args = ["task", "--quiet", "bench:gate", table];
  const { success } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  if (!success) failed.push(table);
}
console.log(`\nTables with a miss: ${failed.join(", ") || "none"}`);
Deno.exit(failed.length > 0 ? 1 : 0);
