// Shows a pupil at once what the teacher has for them, and sends the small forms for it without leaving the page.
"use strict";

(() => {
  const told = document.getElementById("told");
  const FIRST_PAUSE = 2000;
  const LONGEST_PAUSE = 20000;

  /** @param {string} html */
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");

  /** @param {Element | null} fresh */
  function replace(fresh) {
    const shown = fresh && document.getElementById(fresh.id);
    if (!shown || shown.innerHTML === fresh.innerHTML) return;
    const hadFocus = shown.contains(document.activeElement);
    shown.className = fresh.className;
    shown.innerHTML = fresh.innerHTML;
    if (hadFocus) shown.querySelector("button")?.focus({ preventScroll: true });
  }

  async function refresh() {
    const problem = new URLSearchParams({ ...document.getElementById("help")?.dataset });
    const page = parse(await (await fetch("/told?" + problem, { redirect: "error" })).text());
    told.dataset.since = page.getElementById("told").dataset.since;
    replace(page.getElementById("told"));
    replace(page.getElementById("help"));
  }

  // A browser has few connections to one server, so only a page that is in sight holds one open.
  let waiting = new AbortController();
  async function listen() {
    waiting.abort();
    waiting = new AbortController();
    const { signal } = waiting;
    let pause = FIRST_PAUSE;
    while (!document.hidden && !signal.aborted) {
      try {
        const response = await fetch("/told/next?since=" + told.dataset.since, { signal, redirect: "error" });
        if (!response.ok) throw new Error(response.statusText);
        if (response.status === 200) await refresh();
        pause = FIRST_PAUSE;
      } catch {
        await new Promise((resume) => setTimeout(resume, pause));
        pause = Math.min(2 * pause, LONGEST_PAUSE);
        // A server that has restarted no longer knows what it had to tell.
        if (!signal.aborted) await refresh().catch(() => {});
      }
    }
  }
  addEventListener("pageshow", listen);
  document.addEventListener("visibilitychange", listen);

  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.matches("#help, #told form")) return;
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form));
    try {
      const response = await fetch(form.getAttribute("action"), { method: "POST", body, redirect: "manual" });
      if (response.type === "opaqueredirect") return await refresh();
      form.querySelector(".fault")?.remove();
      form.append(parse(await response.text()).querySelector("main .fault") || "");
    } catch {
      // The server is away. The button stays as it was, and can be pressed again.
    }
  });
})();
