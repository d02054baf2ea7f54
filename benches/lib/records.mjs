// Writes 2048's replay and save formats as docs/formats.md describes them, to set up positions and long games.
import { crc32 } from "node:zlib";

/** @typedef {{seed?: string, rules?: number, cells: number[], moves?: number[]}} Replay */

/** @param {number} number @returns {number[]} */
const varint = (number) => (number < 128 ? [number] : [(number % 128) + 128, ...varint(Math.floor(number / 128))]);
/** @param {ArrayLike<number>} bytes */
const counted = (bytes) => [...varint(bytes.length), ...Array.from(bytes)];

/** @param {Replay} replay */
function replayBytes({ seed = "test", rules = 0, cells, moves = [] }) {
  const packed = new Uint8Array(Math.ceil(moves.length / 4));
  moves.forEach((move, at) => (packed[at >> 2] |= move << (2 * (at & 3))));
  return [...counted(Buffer.from(seed)), rules, ...counted(cells.map((value) => value && Math.log2(value))), ...varint(moves.length), ...counted(packed)];
}

/** @param {number[]} bytes @param {number} version */
function seal(bytes, version) {
  const sealed = Buffer.from([version, ...bytes, 0, 0, 0, 0]);
  sealed.writeUInt32LE(crc32(sealed.subarray(0, -4)), sealed.length - 4);
  return sealed.toString("base64url");
}

/** @param {Replay} replay */
export const replayLink = (replay) => `#/2048?replay=${seal(replayBytes(replay), 1)}`;

/** A stored game with its cursor after the last move. @param {Replay & {started?: number}} replay */
export const save = (replay, version = 1) => seal([...varint(replay.started ?? 0), 2, ...varint(replay.moves?.length ?? 0), 0, 0, 0, 0, 0, 0, 0, 0, ...replayBytes(replay)], version);

/** A file of exported data that holds these storage entries. @param {[string, string][]} entries */
export function backup(entries) {
  const strings = entries.flat().flatMap((text) => counted(Buffer.from(text)));
  return Buffer.concat([Buffer.from("gridplay data\n"), Buffer.from(seal([...varint(entries.length), ...strings, 0], 1), "base64url")]);
}

/** Storage entries that make a game the one in progress. @param {Replay} replay @returns {Record<string, string>} */
export function inProgress(replay, stored = save(replay)) {
  const size = Math.sqrt(replay.cells.length);
  return { "gridplay.2048.game.test": stored, [`gridplay.2048.current.${size}.classic`]: "2048.game.test", "gridplay.settings": `v=1&size=${size}` };
}

/** Keeps tiles in a corner, which on 8×8 goes on for a very long time.
 * @param {typeof import("./package.mjs").Game2048} Game @param {number} length @returns {Replay & {moves: number[]}} */
export function longGame(Game, length, size = 8) {
  const game = new Game({ seed: "long", size });
  const [cells, moves] = [game.cells(), /** @type {number[]} */ ([])];
  const names = /** @type {const} */ (["left", "right", "up", "down"]);
  while (moves.length < length && !game.over) moves.push(/** @type {number} */ ([moves.length % 2 ? 0 : 3, 0, 3, 1, 2].find((move) => game.move(names[move]))));
  return { seed: "long", cells, moves };
}

/** Goes round the four directions, which on 8×8 lasts for millions of moves.
 * @param {typeof import("./package.mjs").Game2048} Game @param {number} length @returns {Replay & {moves: number[]}} */
export function swirledGame(Game, length) {
  const game = new Game({ seed: "long", size: 8 });
  const [cells, moves] = [game.cells(), /** @type {number[]} */ ([])];
  const names = /** @type {const} */ (["left", "right", "up", "down"]);
  for (let turn = 0; moves.length < length && turn < 2 * length; turn++) {
    const move = [0, 3, 1, 2][turn % 4];
    if (game.move(names[move])) moves.push(move);
  }
  return { seed: "long", cells, moves };
}
