// From what the user hands over to parsed files. The format is told by content, never by extension.

import { checkType, refuse } from "../../core/check.ts";
import { excerpt, Fields } from "./fields.ts";
import type { LevelSource, LoadLevelOptions } from "./level.ts";
import { LevelError, reasonOf } from "./level_error.ts";
import { Budget } from "./limits.ts";

/** The action that errors in the loaders' arguments name. */
export const LOAD = "load a level";

/** Turns XML text into the objects that the same file would hold as JSON. */
type XmlReader = (file: string, text: string) => unknown;

/** The files of one load, and its budget. */
export class Files {
  readonly name: string;
  readonly root: Fields;
  readonly budget: Budget = new Budget();
  readonly #read: LoadLevelOptions["read"];
  readonly #readXml: XmlReader;
  readonly #opened = new Map<string, Fields>();

  constructor(source: LevelSource, options: LoadLevelOptions, readXml: XmlReader) {
    const { read, name = "level" } = checkType(LOAD, "options", options, "object");
    if (read !== undefined) checkType(LOAD, "read", read, "function");
    this.name = checkType(LOAD, "name", name, "string");
    if (!isSource(source)) refuse(LOAD, "source", SOURCES, source, "string");
    this.#read = read;
    this.#readXml = readXml;
    this.root = this.#parse(name, source);
  }

  /** Reads the file at `path`, which `owner` refers to as a `what`, such as "tileset". */
  async open(path: string, what: string, owner: Fields): Promise<Fields> {
    const opened = this.#opened.get(path);
    if (opened) return opened;
    const read = this.#read;
    const failure = `the ${what} ${path} cannot be read`;
    if (!read) return owner.fail(`${failure}: pass a read function in the options`);
    let source: unknown;
    try {
      source = await read(path);
    } catch (cause) {
      owner.fail(`${failure}: ${reasonOf(cause)}`, { cause });
    }
    if (!isSource(source)) owner.fail(`${failure}: read must return ${SOURCES}`);
    const fields = this.#parse(path, source);
    this.#opened.set(path, fields);
    return fields;
  }

  /** Parses the contents of a file that came as the option `name`. */
  parseOption(name: string, source: LevelSource): Fields {
    if (!isSource(source)) refuse(LOAD, name, SOURCES, source, "string");
    return this.#parse(`the ${name} of ${this.name}`, source);
  }

  #parse(file: string, source: LevelSource): Fields {
    const content = isBytes(source) ? decode(file, source) : source;
    if (typeof content !== "string") return new Fields(file, content);
    // This also drops a byte order mark.
    const text = content.trimStart();
    if (text === "") throw new LevelError(file, "the file is empty");
    if (text[0] === "<") return new Fields(file, this.#readXml(file, text));
    if (text[0] !== "{") {
      const found = excerpt(text);
      throw new LevelError(file, `expected the contents of an XML or JSON file, found ${found}`);
    }
    try {
      return new Fields(file, JSON.parse(text));
    } catch (cause) {
      throw new LevelError(file, `the JSON is cut off or malformed: ${reasonOf(cause)}`, { cause });
    }
  }
}

const SOURCES = "the file's text, bytes or parsed JSON";

/** The class of an object, which unlike `instanceof` holds across frames and test sandboxes. */
function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function isBytes(value: unknown): value is ArrayBuffer | ArrayBufferView {
  return ArrayBuffer.isView(value) || classOf(value) === "ArrayBuffer";
}

function isSource(value: unknown): value is LevelSource {
  if (typeof value === "string" || isBytes(value)) return true;
  // A Response or a File has methods, and parsed JSON has none.
  return ["Object", "Module"].includes(classOf(value)) && !("arrayBuffer" in (value as object));
}

/** UTF-8, unless a byte order mark or an XML declaration says otherwise. */
function decode(file: string, source: ArrayBuffer | ArrayBufferView): string {
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  const head = String.fromCharCode(...bytes.subarray(0, 100));
  const encoding = head.startsWith("\xff\xfe")
    ? "utf-16le"
    : head.startsWith("\xfe\xff")
    ? "utf-16be"
    : /^<\?xml[^>]*encoding\s*=\s*["'](?!utf-16)([\w-]+)/i.exec(head)?.[1] ?? "UTF-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new LevelError(file, `the file is cut off or is not ${encoding} text`, { cause });
  }
}

/**
 * The path from the loaded file's folder to `path`, which was written in the file at `from`. For
 * the loaded file itself `from` is empty.
 */
export function resolvePath(from: string, path: string): string {
  const target = path.replaceAll("\\", "/");
  if (target === "" || /^(\/|:|[a-z][a-z\d+.-]*:)/i.test(target)) return target;
  const parts = from.split("/").slice(0, -1);
  for (const part of target.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/") || ".";
}
