// Seeded random patterns, written without help from the code under test.

/** Marsaglia's xorshift. @param {number} seed @returns {() => number} numbers from 0 up to 1 */
export function generator(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (Math.imul(state, 0x2545f491) >>> 0) / 2 ** 32;
  };
}

/**
 * An RLE of random cells.
 * @param {{width: number, height?: number, rule?: string, density?: number, seed?: number}} options
 */
export function soup({ width, height = width, rule = "B3/S23", density = 0.5, seed = 1 }) {
  const random = generator(seed);
  const lines = [`x = ${width}, y = ${height}, rule = ${rule}`];
  let line = "";
  /** @param {string} run */
  const put = (run) => {
    if (line.length + run.length > 70) {
      lines.push(Buffer.from(line).toString());
      line = "";
    }
    line += run;
  };
  for (let y = 0; y < height; y++) {
    let live = random() < density;
    let length = 1;
    for (let x = 1; x <= width; x++) {
      const next = x < width ? random() < density : !live;
      if (next !== live) {
        put((length > 1 ? length : "") + (live ? "o" : "b"));
        [live, length] = [next, 0];
      }
      length++;
    }
    put(y + 1 < height ? "$" : "!");
  }
  return [...lines, line, ""].join("\n");
}
