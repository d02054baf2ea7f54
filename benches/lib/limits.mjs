// Holds a measurement to its limit. A miss is marked and fails the process, but the run goes on to show every figure.

/** @param {boolean} isMet @param {string} limit */
function judge(isMet, limit) {
  if (isMet) return limit;
  process.exitCode = 1;
  return `${limit} MISSED`;
}

/**
 * Returns the minimum as text to print. A value that is not a number misses.
 * @param {number} value @param {number} minimum @param {string} [unit]
 */
export const atLeast = (value, minimum, unit = "") => judge(value >= minimum, `${minimum}${unit}`);

/**
 * Returns the maximum as text to print. A value that is not a number misses.
 * @param {number} value @param {number} maximum @param {string} [unit]
 */
export const atMost = (value, maximum, unit = "") => judge(value <= maximum, `${maximum}${unit}`);
