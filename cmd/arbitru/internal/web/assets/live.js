// Every page works without this script. It keeps parts of a page up to date, and what was typed from being lost.
"use strict";

// The listener is the document's, so it also serves what a live part brings.
function on(event, selector, act) {
  document.addEventListener(event, (e) => e.target.matches(selector) && act(e.target, e));
}
/** @type {(selector: string, within?: ParentNode) => any[]} */
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

// A question or an answer that is being typed outlives a reload, Back and a lost session, but not the tab, nor signing out.
const fieldsOf = (form) => all("textarea, select", form);
const readDraft = (key) => JSON.parse(sessionStorage.getItem(key) || "{}");

function saveDraft(form) {
  const draft = Object.fromEntries(fieldsOf(form).map((field) => [field.name, field.value]));
  sessionStorage.setItem(form.dataset.draft, JSON.stringify(draft));
}

function restoreDraft(form) {
  const key = form.dataset.draft, draft = readDraft(key), box = form.querySelector("textarea");
  const typed = ((box && draft[box.name]) || "").trim();
  if (box && box.name === "text" && all("[data-sent]").some((said) => said.textContent === typed)) {
    sessionStorage.removeItem(key);
    form.reset();
  } else if (typed || (box && !box.value)) {
    for (const field of fieldsOf(form)) {
      const value = draft[field.name];
      if (value && (!field.options || all("option", field).some((option) => option.value === value))) field.value = value;
    }
  }
}

for (const event of ["input", "change"]) on(event, "[data-draft] *", (field) => saveDraft(field.form));
on("submit", "[data-draft]", saveDraft);
on("submit", "form[action='/signout']", () => sessionStorage.clear());
addEventListener("pageshow", () => all("[data-draft]").forEach(restoreDraft));

function replaceContent(part, html) {
  const active = all("*", part).find((element) => element === document.activeElement);
  const scrolls = all(".scroll", part).map((table) => table.scrollLeft);
  const opened = all("details.run", part).map((run) => run.open);
  part.innerHTML = html;
  all("details.run", part).forEach((run, i) => (run.open = opened[i] ?? run.open));
  all(".scroll", part).forEach((table, i) => (table.scrollLeft = scrolls[i] || 0));
  all("[data-draft]", part).forEach(restoreDraft);
  if (!active) return;
  const twin = active.id ? document.getElementById(active.id) : all("a", part).find((a) => a.href === active.href);
  if (twin) twin.focus({ preventScroll: true });
  if (twin?.setSelectionRange) twin.setSelectionRange(active.selectionStart, active.selectionEnd);
}

// An element with data-live="MILLISECONDS" is fetched again until the server sends it without that.
// Each change to it raises the event "refreshed".
function keepLive(part) {
  let shown = null;
  const refresh = async () => {
    if (!part.isConnected) return;
    try {
      const response = await fetch(part.dataset.from || location.href, { headers: { "X-Part": part.id } });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const fresh = page.getElementById(part.id);
      if (!fresh && response.status < 429) return;
      if (!response.ok) throw new Error(response.statusText);
      if (fresh.innerHTML !== (shown || part.innerHTML)) {
        shown = fresh.innerHTML;
        replaceContent(part, shown);
        part.dispatchEvent(new Event("refreshed", { bubbles: true }));
      }
      if (!fresh.dataset.live) return part.removeAttribute("data-live");
      part.dataset.live = fresh.dataset.live;
    } catch {
      // The server is restarting or busy, or the network is down; the next try may do.
    }
    setTimeout(refresh, part.dataset.live);
  };
  setTimeout(refresh, part.dataset.live);
}
all("[data-live]").forEach(keepLive);

// On a submission's page, an input on which it fails leads to the editor, which tries it.
function linkCases() {
  const [edit] = all("[data-tries-case]");
  if (!edit) return;
  for (const place of all(".try-case[hidden]")) {
    const href = edit.href.replace("#send", "&case=1");
    place.append(Object.assign(document.createElement("a"), { className: "button", href, textContent: edit.dataset.triesCase }));
    place.hidden = false;
  }
}
linkCases();
document.addEventListener("refreshed", linkCases);

on("click", "[data-print]", () => print());
on("click", "[data-confirm]", (button, e) => confirm(button.dataset.confirm) || e.preventDefault());
on("change", "[data-all]", (first) => all("[name=login], [data-tick]", first.form).forEach((box) => (box.checked = first.checked)));

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
on("input", "[data-filter]", (search) => {
  for (const item of all(search.dataset.filter)) {
    item.hidden = !folded(item.textContent).includes(folded(search.value)) && !item.querySelector(":checked");
  }
});
on("keydown", "[data-filter]", (_, e) => e.key === "Enter" && e.preventDefault());
