// Counts the seconds of a last minute. The server says how long is left, so this computer's clock may be wrong.
// Tells a teacher if this computer's clock and the server's show different times.
"use strict";

{
  const mostDifference = 2 * 60 * 1000;
  const check = document.getElementById("clock-check");
  // The server's time has no zone, so it is read as this computer's, and another zone shows as a difference too.
  if (check) check.hidden = Math.abs(Date.parse(check.dataset.now) - Date.now()) <= mostDifference;
}

{
  /** @type {WeakMap<HTMLElement, number>} */
  const ends = new WeakMap();

  /**
   * Rewrites the time in a sentence whose data-left had its milliseconds when the server sent it.
   * @param {HTMLElement} sentence
   */
  const tick = (sentence) => {
    if (!ends.has(sentence)) ends.set(sentence, performance.now() + Number(sentence.dataset.left));
    const seconds = Math.max(0, Math.floor((ends.get(sentence) - performance.now()) / 1000));
    if (seconds < 60) sentence.textContent = sentence.textContent.replace(/\d+\s(min|s)/, `${seconds}\u00a0s`);
  };

  setInterval(() => document.querySelectorAll("[data-left]").forEach(tick), 250);
}
