// Every page works without this script. It keeps parts of a page up to date, and what was typed from being lost.
"use strict";

// The listener is the document's, so it also serves what a live part brings.
function on(event, selector, act) {
  document.addEventListener(event, (e) => e.target.matches(selector) && act(e.target, e));
}
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

// A draft outlives a reload, Back and a lost session, but not the tab, nor signing out.
// With the text it holds the fields that name a file which the server keeps, so the two never part.
const fieldsOf = (form) => all("textarea, select, [data-kept]", form);
const readDraft = (key) => JSON.parse(sessionStorage.getItem(key) || "{}");
const valuesOf = (form) => Object.fromEntries(fieldsOf(form).map((field) => [field.name, field.value]));
const chosenIn = (form) => all("#send [type=file]", form).flatMap((input) => Array.from(input.files))[0];
const isStart = (form, text) => all("[data-start]", form).some((option) => option.dataset.start.trim() === text.trim());

// setAside keeps within reach what the pupil typed, and not a text that the server put in the box.
function setAside(form, draft) {
  const key = form.dataset.draft, text = (draft.source || "").trim();
  if (!text || text === sessionStorage.getItem(key + "/given") || isStart(form, text)) return;
  sessionStorage.setItem(key + "/earlier", JSON.stringify(draft));
}

function saveDraft(form) {
  const draft = valuesOf(form), file = chosenIn(form);
  if (file) {
    // The file will be gone with the page, and the older text must not then stand in for it.
    setAside(form, draft);
    Object.assign(draft, { source: "", kept: "", kept_shown: "", kept_name: file.webkitRelativePath.split("/")[0] || file.name });
  }
  sessionStorage.setItem(form.dataset.draft, JSON.stringify(draft));
}

function fill(form, draft) {
  for (const field of fieldsOf(form)) {
    const value = draft[field.name];
    if (value === undefined || (field.options && !all("option", field).some((option) => option.value === value))) continue;
    if (value || field.matches("#source, [data-kept]")) field.value = value;
  }
}

function restoreDraft(form) {
  const key = form.dataset.draft, draft = readDraft(key), editor = form.querySelector("textarea");
  const typed = ((editor && draft[editor.name]) || "").trim();
  if (form.hasAttribute("data-reopened")) {
    if (typed !== editor.value.trim()) {
      setAside(form, draft);
      sessionStorage.setItem(key + "/given", editor.value.trim());
    }
    fill(form, { input: draft.input });
    saveDraft(form);
  } else if (editor && editor.name === "text" && all("[data-sent]").some((said) => said.textContent === typed)) {
    sessionStorage.removeItem(key);
    form.reset();
  } else if (typed || draft.kept_name || form.elements.kept_name?.value || (editor && !editor.value)) {
    fill(form, draft);
  }
  all("[data-earlier]", form).forEach((offer) => (offer.hidden = !sessionStorage.getItem(key + "/earlier")));
}

// A file is sent in place of the text, until something is typed or another is chosen.
function showWhatIsSent(form) {
  const { kept, kept_name: name } = form.elements;
  const sends = chosenIn(form) ? "chosen" : kept.value ? "kept" : name.value ? "lost" : "text";
  all("[data-sends]", form).forEach((note) => (note.hidden = note.dataset.sends !== sends));
  all("[data-sends] b", form).forEach((shown) => (shown.textContent = name.value));
}
function dropChosen(form, spared) {
  all("#send [type=file]", form).forEach((input) => input === spared || (input.value = ""));
}
function dropKept(form) {
  all("[data-kept]", form).forEach((field) => (field.value = ""));
}
on("change", "#send [type=file]", (input) => dropChosen(input.form, input));
on("input", "#send #source", ({ form }) => {
  dropChosen(form);
  dropKept(form);
  sessionStorage.removeItem(form.dataset.draft + "/given");
});

// A problem's starting source follows the language, until something else is typed.
on("change", "#send #language", (select) => {
  const form = select.form, editor = form.elements.source;
  // Several files have no text in the box, and a language of their own.
  if (!editor.value.trim() && form.elements.kept_name.value) return;
  dropKept(form);
  if (!editor.value.trim() || isStart(form, editor.value)) editor.value = select.selectedOptions[0].dataset.start || "";
});

// These come after the listeners that change the form.
for (const event of ["input", "change"]) {
  on(event, "[data-draft] *", (field) => saveDraft(field.form));
  on(event, "#send *", (field) => showWhatIsSent(field.form));
}
on("submit", "[data-draft]", saveDraft);
on("click", "[data-earlier] button", ({ form }) => {
  const key = form.dataset.draft + "/earlier", earlier = readDraft(key);
  sessionStorage.setItem(key, JSON.stringify(valuesOf(form)));
  dropChosen(form);
  fill(form, earlier);
  saveDraft(form);
  showWhatIsSent(form);
});
on("submit", "form[action='/signout']", () => sessionStorage.clear());

addEventListener("pageshow", () => {
  all("#send").forEach((form) => dropChosen(form));
  all("[data-draft]").forEach(restoreDraft);
  all("#send").forEach((form) => {
    form.removeAttribute("data-reopened");
    showWhatIsSent(form);
    // From here on, a reload or Back neither posts again nor reopens the older source.
    const address = new URL(location);
    address.searchParams.delete("edit");
    address.searchParams.delete("fresh");
    history.replaceState(null, "", address);
  });
});

function replaceContent(part, html) {
  const active = part.contains(document.activeElement) && document.activeElement;
  const scrolls = all(".scroll", part).map((table) => table.scrollLeft);
  part.innerHTML = html;
  all(".scroll", part).forEach((table, i) => (table.scrollLeft = scrolls[i] || 0));
  all("[data-draft]", part).forEach(restoreDraft);
  if (!active) return;
  const twin = active.id ? document.getElementById(active.id) : all("a", part).find((a) => a.href === active.href);
  if (twin) twin.focus({ preventScroll: true });
  if (twin && twin.setSelectionRange) twin.setSelectionRange(active.selectionStart, active.selectionEnd);
}

// An element with data-live="MILLISECONDS" is fetched again until the server sends it without that.
function keepLive(part) {
  let shown = null;
  const refresh = async () => {
    try {
      const response = await fetch(part.dataset.from || location.href, { headers: { "X-Part": part.id } });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const fresh = page.getElementById(part.id);
      if (!fresh && response.status < 429) return;
      if (!response.ok) throw new Error(response.statusText);
      if (fresh.innerHTML !== (shown || part.innerHTML)) replaceContent(part, (shown = fresh.innerHTML));
      if (!fresh.dataset.live) return part.removeAttribute("data-live");
      part.dataset.live = fresh.dataset.live;
    } catch (error) {
      // The server is restarting or busy, or the network is down; the next try may do.
    }
    setTimeout(refresh, part.dataset.live);
  };
  setTimeout(refresh, part.dataset.live);
}
all("[data-live]").forEach(keepLive);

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

// A finding after a try leads to its line in the form.
on("click", "#tried .findings a", (link, e) => {
  const editor = document.getElementById("source"), lines = editor.value.split("\n");
  const number = Math.min(lines.length, link.hash.split("-")[1]);
  const end = lines.slice(0, number).join("\n").length;
  e.preventDefault();
  editor.focus();
  editor.setSelectionRange(end - lines[number - 1].length, end);
  editor.scrollTop = ((number - 4) * editor.scrollHeight) / lines.length;
});
