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
 * An RLE of random cells. With more than two states, half of those that are not 0 are 1.
 * @param {{width: number, height?: number, rule?: string, states?: number, density?: number, seed?: number}} options
 */
export function soup({ width, height = width, rule = "B3/S23", states = 2, density = 0.5, seed = 1 }) {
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
  const draw = () => (random() >= density ? 0 : states > 2 && random() < 0.5 ? 1 + Math.floor(random() * (states - 1)) : 1);
  /** @param {number} state */
  const spell = (state) => (states === 2 ? "bo"[state] : state === 0 ? "." : ["", ..."pqrstuvwxy"][Math.floor((state - 1) / 24)] + String.fromCharCode(65 + ((state - 1) % 24)));
  for (let y = 0; y < height; y++) {
    let state = draw();
    let length = 1;
    for (let x = 1; x <= width; x++) {
      const next = x < width ? draw() : -1;
      if (next !== state) {
        put((length > 1 ? length : "") + spell(state));
        [state, length] = [next, 0];
      }
      length++;
    }
    put(y + 1 < height ? "$" : "!");
  }
  return [...lines, line, ""].join("\n");
}
