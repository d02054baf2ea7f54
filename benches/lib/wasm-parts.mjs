// Where the bytes of a WebAssembly file go, from its name section.

/**
 * The size of the data, and of each module's code, largest first. Inlined code counts for its caller.
 * @param {Buffer} bytes @returns {[string, number][]}
 */
export function parts(bytes) {
  let at = 8;
  const number = () => {
    let [value, scale] = [0, 1];
    for (; bytes[at] >= 128; scale *= 128) value += (bytes[at++] - 128) * scale;
    return value + bytes[at++] * scale;
  };
  const sized = () => {
    const length = number();
    return bytes.subarray(at, (at += length));
  };
  /** Calls `read` at the contents of each section up to `end`. @param {number} end @param {(id: number, size: number) => void} read */
  const sections = (end, read) => {
    while (at < end) {
      const [id, size] = [bytes[at++], number()];
      const next = at + size;
      read(id, size);
      at = next;
    }
  };
  const [CUSTOM, CODE, DATA, FUNCTION_NAMES] = [0, 10, 11, 1];
  /** @type {Map<string, number>} */
  const sizes = new Map();
  let [bodies, names] = /** @type {[number[], string[]]} */ ([[], []]);
  sections(bytes.length, (id, size) => {
    const end = at + size;
    if (id === DATA) sizes.set("text and tables", size);
    if (id === CODE) bodies = Array.from({ length: number() }, () => sized().length);
    if (id !== CUSTOM || `${sized()}` !== "name") return;
    sections(end, (id) => {
      for (let count = id === FUNCTION_NAMES ? number() : 0; count > 0; count--) names[number()] = `${sized()}`;
    });
  });
  // Imported functions come first, and have no body.
  names = names.slice(-bodies.length);
  bodies.forEach((size, index) => {
    const path = names[index]?.replace(/\[\w+\]/g, "").match(/\w+(::\w+)+/)?.[0].split("::") ?? ["core"];
    const part = path[0] === "gridplay" ? path.slice(1, path[1] === "web" ? 2 : 3).join("/") : path[0].replace(/^(core|alloc)$/, "std");
    sizes.set(part, (sizes.get(part) ?? 0) + size);
  });
  return [...sizes].sort((a, b) => b[1] - a[1]);
}
