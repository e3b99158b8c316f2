// Keeps the lesson's page up to date. It changes only what differs, so that open groups, typing and focus stay.
"use strict";

(() => {
  const lesson = document.getElementById("lesson");
  if (!lesson) return;
  const outcome = document.getElementById("outcome");
  const unreachable = document.getElementById("unreachable");
  const PACE = 1000;
  const PATIENCE = 10000;
  const OUTCOME_SHOWN = 6000;

  /**
   * A group is held while a note to it is being written, so that the note goes to the pupils whom the teacher saw.
   * @param {Node} node
   * @returns {boolean}
   */
  function isHeld(node) {
    return node instanceof HTMLDetailsElement && node.querySelector("textarea").value !== "";
  }

  /**
   * @param {Element} shown
   * @param {Element} fresh
   */
  function copyAttributes(shown, fresh) {
    for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const value = fresh.getAttribute(name);
      if (name === "open" || value === shown.getAttribute(name)) continue;
      if (value === null) shown.removeAttribute(name);
      else shown.setAttribute(name, value);
    }
  }

  /**
   * Makes a node like another. Children are paired by their ids, or else in their order.
   * @param {Node} shown
   * @param {Node} fresh
   */
  function update(shown, fresh) {
    if (isHeld(shown) || shown.isEqualNode(fresh)) return;
    if (!(shown instanceof Element)) {
      shown.nodeValue = fresh.nodeValue;
      return;
    }
    copyAttributes(shown, fresh);
    const spare = Array.from(shown.childNodes);
    const children = Array.from(fresh.childNodes).map((child) => {
      const at = spare.findIndex((old) => old.nodeName === child.nodeName && old.id === child.id);
      // clock.js counts down from when it first sees an element.
      if (at < 0 || child.dataset?.left) return child;
      const [twin] = spare.splice(at, 1);
      update(twin, child);
      return twin;
    });
    spare.filter((old) => !isHeld(old) && !old.querySelector?.("[data-held]")).forEach((old) => old.remove());
    arrange(shown, children);
  }

  /**
   * Puts children in order. The one with the focus would lose it if it moved, so the others move around it.
   * @param {Element} parent
   * @param {Node[]} children
   */
  function arrange(parent, children) {
    let next = parent.firstChild;
    for (const child of children) {
      if (child === next || child.contains(document.activeElement)) next = child.nextSibling;
      else parent.insertBefore(child, next);
    }
  }

  /**
   * Finds what the teacher is looking at: the field in use, or else the first row or card that begins on the screen.
   * @returns {Element | undefined}
   */
  function placeOfReader() {
    const isOnScreen = (element) => {
      const { top } = element.getBoundingClientRect();
      return top >= 0 && top < innerHeight;
    };
    const places = scrollY > 0 ? ["textarea:focus", ".group[open], .card, tbody tr"] : [];
    return places.flatMap((selector) => Array.from(lesson.querySelectorAll(selector))).find(isOnScreen);
  }

  /** @param {Element} fresh */
  function show(fresh) {
    const place = placeOfReader();
    const top = place?.getBoundingClientRect().top;
    update(lesson, fresh);
    if (place?.isConnected) scrollBy(0, place.getBoundingClientRect().top - top);
  }

  /**
   * @param {string} address
   * @param {RequestInit} options
   * @returns {Promise<Document | null>} null if nothing has changed
   */
  async function load(address, options) {
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), PATIENCE);
    const response = await fetch(address, { ...options, signal: giveUp.signal });
    return response.status === 204 ? null : new DOMParser().parseFromString(await response.text(), "text/html");
  }

  async function poll() {
    try {
      if (document.hidden) return;
      const page = await load(lesson.dataset.from, { headers: { "X-Part": "lesson", "X-Version": lesson.dataset.version } });
      const fresh = page?.getElementById("lesson");
      if (fresh) show(fresh);
      unreachable.hidden = !page || Boolean(fresh);
    } catch {
      unreachable.hidden = false;
    } finally {
      setTimeout(poll, PACE);
    }
  }
  setTimeout(poll, PACE);

  let clearing;
  /** @param {Element[]} said */
  function tell(said) {
    outcome.replaceChildren(...said);
    clearTimeout(clearing);
    clearing = setTimeout(() => outcome.replaceChildren(), OUTCOME_SHOWN);
  }
  tell(Array.from(outcome.children));

  /** @param {HTMLFormElement} form */
  function markHeld(form) {
    const group = form.closest("details");
    group?.toggleAttribute("data-held", isHeld(group));
    // A group that was held may have fallen behind.
    if (group && !isHeld(group)) lesson.dataset.version = "";
  }
  lesson.addEventListener("input", (event) => markHeld(event.target.form));

  lesson.addEventListener("submit", async (event) => {
    const form = event.target;
    event.preventDefault();
    // The teacher may have signed in again while the group was held.
    form.elements.proof.value = lesson.dataset.proof;
    try {
      const page = await load(form.getAttribute("action"), { method: "POST", body: new URLSearchParams(new FormData(form)) });
      const fresh = page.getElementById("lesson");
      const fault = page.querySelector(fresh ? "#outcome .fault" : "main .fault");
      if (fault) return tell([fault]);
      if (!fresh) throw new Error("the session has ended");
      form.reset();
      markHeld(form);
      tell(Array.from(page.getElementById("outcome").children));
      show(fresh);
    } catch {
      unreachable.hidden = false;
    }
  });
})();
