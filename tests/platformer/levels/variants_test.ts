// Ways of saving the same level that must change nothing.

import { assert, assertEquals } from "@std/assert";
import { Buffer } from "node:buffer";
import { loadTiled } from "@sidle/physics/platformer/levels";
import { type Sample, SAMPLES } from "./samples.ts";
import { csvLayer, loadAny, loadSample, reader, snapshot, tmx } from "./support.ts";

function mapFiles(
  sample: Sample,
  change: (text: string) => string,
  rename = (path: string) => path,
): Sample {
  return Object.fromEntries(
    Object.entries(sample).map(([path, text]) => [rename(path), change(text)]),
  );
}

const isXml = (text: string): boolean => text.startsWith("<");
const upperExtensions = (text: string): string =>
  text.replace(/\.(tm[xj]|ts[xj]|t[xj]|ldtkl?)\b/g, (extension) => extension.toUpperCase());

const CHANGES: Record<string, (sample: Sample) => Sample> = {
  "a byte order mark": (sample) => mapFiles(sample, (text) => `\ufeff${text}`),
  "blank lines round the file": (sample) => mapFiles(sample, (text) => `\n\n${text}\n\n`),
  "CRLF": (sample) => mapFiles(sample, (text) => text.replaceAll("\n", "\r\n")),
  "backslashes": (sample) =>
    mapFiles(
      sample,
      (text) =>
        text.replace(
          /"[\w./]+\.\w+"/g,
          (path) => path.replaceAll("/", isXml(text) ? "\\" : "\\\\"),
        ),
    ),
  "upper-case extensions": (sample) => mapFiles(sample, upperExtensions, upperExtensions),
  "reordered attributes and keys": (sample) =>
    mapFiles(
      sample,
      (text) =>
        isXml(text)
          ? text.replace(/(<\w+)((?: \w+="[^"]*")+)/g, (_, tag, list) =>
            tag + list.match(/ \w+="[^"]*"/g).reverse().join(""))
          : JSON.stringify(JSON.parse(text, (_, value) =>
            value?.constructor === Object
              ? Object.fromEntries(Object.entries(value).reverse())
              : value)),
    ),
  "comments": (sample) =>
    mapFiles(
      sample,
      (text) => isXml(text) ? text.replace(/>|,\n/g, "$&<!-- <layer> 1,2 -->") : text,
    ),
  "a trailing comma in CSV": (sample) =>
    mapFiles(sample, (text) => text.replace("3\n</data>", "3,\n</data>")),
  "cells as text": (sample) =>
    mapFiles(
      sample,
      (text) =>
        text.replace(/"(data|intGridCsv)": \[[^\]]*/g, (list) => list.replace(/\d+/g, '"$&"')),
    ),
  "unknown elements": (sample) =>
    mapFiles(
      sample,
      (text) => text.replace(/<\/(map|object|tileset|layer)>/g, '<future x="?"/>$&'),
    ),
};

for (const [name, change] of Object.entries(CHANGES)) {
  Deno.test(`A level is the same with ${name}`, async () => {
    assert(
      JSON.stringify(SAMPLES.map(change)) !== JSON.stringify(SAMPLES),
      "the change does nothing",
    );
    for (const sample of SAMPLES) {
      assertEquals(
        (await loadSample(change(sample))).map(snapshot),
        (await loadSample(sample)).map(snapshot),
      );
    }
  });
}

Deno.test("A level is the same with names and paths in any script", async () => {
  const names = {
    Ground: "地面",
    Things: "أشياء",
    rock: "скала 🪨",
    lamp: "दीपक",
    Walls: "Τοίχοι",
    Top: "頂上",
  };
  const translate = (text: string): string =>
    text.replace(
      /\b(Ground|Things|rock|lamp|Walls|Top)\b/g,
      (name) => names[name as keyof typeof names],
    );
  for (const sample of SAMPLES) {
    const translated = await loadSample(mapFiles(sample, translate, translate));
    assertEquals(
      JSON.stringify(translated.map(snapshot)),
      translate(JSON.stringify((await loadSample(sample)).map(snapshot))),
    );
  }
});

Deno.test("Bytes are decoded by their byte order mark or XML declaration", async () => {
  const encodings = [
    (text: string) => Buffer.from(`\ufeff${text}`),
    (text: string) => Buffer.from(`\ufeff${text}`, "utf16le"),
    (text: string) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  ];
  for (const sample of SAMPLES) {
    const [name] = Object.keys(sample), read = reader(sample);
    for (const encode of encodings) {
      const levels = await loadAny(name, encode(sample[name]), (path) => encode(read(path)));
      assertEquals(levels.map(snapshot), (await loadSample(sample)).map(snapshot));
    }
  }
  const text = `<?xml version="1.0" encoding="ISO-8859-1"?>${
    tmx(csvLayer("0,0,0,0", 'name="Forêt"'))
  }`;
  assertEquals((await loadTiled(Buffer.from(text, "latin1"))).tileLayers[0].name, "Forêt");
});
