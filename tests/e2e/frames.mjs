// Waiting by animation frames, which stretch when the machine is slow. All but `frames` run in the page.

/** Resolves after this many frames. */
export async function countFrames(count) {
  for (let frame = 0; frame < count; frame++) await new Promise((resolve) => (window.unwatchedFrame ?? requestAnimationFrame)(resolve));
}

/** Gives something that should not happen its chance to. A second has at most 60 frames. */
export const frames = (page, count) => page.evaluate(countFrames, count);

/** From now on, a request for a frame sets `window.asked`, unless it is one of `countFrames`. */
export function watchFrames() {
  window.unwatchedFrame = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = () => (window.asked = true);
}

/** Resolves once a fling or a smooth scroll has run out. */
export async function scrollEnds() {
  for (let still = 0, last; still < 10; last = scrollY) {
    await new Promise((resolve) => requestAnimationFrame(resolve));
    still = scrollY === last ? still + 1 : 0;
  }
}
