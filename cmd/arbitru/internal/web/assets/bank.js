// The bank's pages work without this script too. It comes after live.js, whose helpers it uses.
"use strict";

// A form with data-kept outlives a reload and Back with every field, and with the version that it was typed on,
// until the page that says it was saved.
const keptKey = (form) => "bank/" + form.dataset.kept;
const keptFields = (form) => all("[name]:not(button, [type=file], [name=proof], [name=once], [name=cursor])", form);
const valueIn = (field) => (field.type === "checkbox" ? field.checked : field.value);
const entriesOf = (form) => keptFields(form).map((field) => [field.name, valueIn(field)]);
const filled = (entries) => JSON.stringify(entries.filter(([, value]) => value));

function keep(form) {
  const kept = { once: form.elements.once.value, entries: entriesOf(form) };
  try {
    sessionStorage.setItem(keptKey(form), JSON.stringify(kept));
  } catch {
    sessionStorage.removeItem(keptKey(form)); // there is no room, and an older text would mislead
  }
}

// The event "rows" tells a form's own script that its lists have changed.
function addRow(form, kind) {
  const row = form.querySelector(`[data-pattern=${kind}]`).content.firstElementChild.cloneNode(true);
  all("[id]", row).forEach((field) => field.removeAttribute("id"));
  form.querySelector(`[data-rows=${kind}]`).append(row);
  form.dispatchEvent(new Event("rows"));
  return row;
}

function fillFrom(form, entries) {
  const values = new Map();
  for (const [name, value] of entries) values.set(name, [...(values.get(name) || []), value]);
  for (const field of keptFields(form).filter(({ name }) => values.has(name))) {
    const property = field.type === "checkbox" ? "checked" : "value", before = field[property];
    field[property] = values.get(field.name).shift() || "";
    if (field[property] === before || !field[property]) continue;
    for (const part of all("details", form)) if (part.contains(field)) part.open = true;
  }
  form.dispatchEvent(new Event("rows"));
}

function bringBack(form) {
  const { entries } = readDraft(keptKey(form));
  if (!entries || filled(entries) === filled(entriesOf(form))) return;
  for (const pattern of all("[data-pattern]", form)) {
    const kind = pattern.dataset.pattern, first = pattern.content.querySelector("[name]").name;
    const rows = form.querySelector(`[data-rows=${kind}]`), count = entries.filter(([name]) => name === first).length;
    while (rows.children.length < count) addRow(form, kind);
  }
  // The first pass gives the lists their choices, from which the second can then choose.
  fillFrom(form, entries);
  fillFrom(form, entries);
  all("[data-brought]", form).forEach((note) => (note.hidden = false));
}

for (const event of ["input", "change"]) on(event, "[data-kept] *", ({ form }) => keep(form));
on("submit", "[data-kept]", keep);
on("click", "[data-brought] button", ({ form }) => {
  sessionStorage.removeItem(keptKey(form));
  location.replace(location.pathname + location.search);
});
on("click", "[data-more]", (button) => {
  addRow(button.form, button.dataset.more).querySelector("textarea, input:not([type=hidden])").focus();
});

// A server can refuse a file that is too large only by hanging up on it.
on("change", "[data-largest]", (field) => {
  const tooLarge = Array.from(field.files).some((file) => file.size > field.dataset.largest);
  field.setCustomValidity(tooLarge ? field.dataset.refusal : "");
  field.reportValidity();
});

// After Back, an archive's list must not offer again what has been imported since.
addEventListener("pageshow", (e) => e.persisted && all("#offered").length && location.reload());

addEventListener("pageshow", () => {
  const query = new URLSearchParams(location.search), saved = query.get("saved") ?? query.get("sent");
  for (const key of Object.keys(sessionStorage).filter((key) => key.startsWith("bank/"))) {
    if (readDraft(key).once === saved) sessionStorage.removeItem(key);
  }
  all("[data-more]").forEach((button) => (button.hidden = false));
  for (const form of all("[data-kept]")) {
    // An editor that answers a post has what was typed, and also what the server has added to it.
    if (form.hasAttribute("data-posted")) keep(form);
    else bringBack(form);
    form.removeAttribute("data-posted");
    history.replaceState(null, "", location.href); // a reload does not post again
  }
});
