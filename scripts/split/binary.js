// The parts of a wasm file that Binaryen does not show: sections as bytes, and function names.

export const SECTION = { custom: 0, export: 7, code: 10, data: 11, dataCount: 12 };
const FUNCTION_NAMES = 1;
const HEADER_BYTES = 8;

export class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  byte() {
    return this.bytes.readUint8(this.at++);
  }

  /** An unsigned LEB128. It also skips a signed one. */
  number() {
    let value = 0;
    for (let scale = 1, byte = 128; byte >= 128; scale *= 128) {
      byte = this.byte();
      value += (byte % 128) * scale;
    }
    return value;
  }

  sized() {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  /**
   * @template T
   * @param {() => T} readItem
   */
  list(readItem) {
    return Array.from({ length: this.number() }, readItem);
  }

  /** The sections or subsections from here to the end. */
  parts() {
    const parts = [];
    while (this.at < this.bytes.length) {
      parts.push({ id: this.byte(), reader: new Reader(this.sized()) });
    }
    return parts;
  }
}

/** @param {Buffer} wasm */
function sectionsOf(wasm) {
  return new Reader(wasm.subarray(HEADER_BYTES)).parts().map(({ id, reader }) => ({
    id,
    name: id === SECTION.custom ? reader.sized().toString() : undefined,
    reader,
  }));
}

/**
 * @param {Buffer} wasm
 * @param {number | string} key A section's id, or a custom section's name.
 */
export function section(wasm, key) {
  const found = sectionsOf(wasm).find(({ id, name }) => key === (name ?? id));
  if (!found) throw new Error(`The wasm file has no section ${key}.`);
  return found.reader;
}

/**
 * @param {Reader} reader
 * @param {number} id
 */
export function subsection(reader, id) {
  const found = reader.parts().find((part) => part.id === id);
  if (!found) throw new Error(`The wasm file has no subsection ${id}.`);
  return found.reader;
}

/**
 * By function index.
 * @param {Buffer} wasm
 */
export function functionNames(wasm) {
  const names = subsection(section(wasm, "name"), FUNCTION_NAMES);
  return new Map(names.list(() => [names.number(), names.sized().toString()]));
}

/**
 * @param {number} value
 * @returns {Buffer}
 */
function number(value) {
  if (value < 128) return Buffer.of(value);
  return Buffer.concat([Buffer.of(128 + (value % 128)), number(Math.floor(value / 128))]);
}

/** @param {Buffer[]} pieces */
function sized(...pieces) {
  const bytes = Buffer.concat(pieces);
  return Buffer.concat([number(bytes.length), bytes]);
}

/**
 * @param {string} name
 * @param {Buffer[]} pieces
 */
export function customSection(name, ...pieces) {
  return Buffer.concat([number(SECTION.custom), sized(sized(Buffer.from(name)), ...pieces)]);
}

/**
 * The file with no data, and with these function names as its only custom section.
 * @param {Buffer} wasm
 * @param {Map<number, string>} names
 */
export function codeWithNames(wasm, names) {
  const dropped = [SECTION.custom, SECTION.data, SECTION.dataCount];
  const kept = sectionsOf(wasm).filter(({ id }) => !dropped.includes(id));
  const entries = [...names].flatMap(([index, name]) => [number(index), sized(Buffer.from(name))]);
  const list = sized(number(names.size), Buffer.concat(entries));
  return Buffer.concat([
    wasm.subarray(0, HEADER_BYTES),
    ...kept.flatMap(({ id, reader }) => [number(id), sized(reader.bytes)]),
    customSection("name", number(FUNCTION_NAMES), list),
  ]);
}
