// The bank's pages work without this script too. It comes after live.js, whose helpers it uses.
"use strict";

// A form with data-kept outlives a reload and Back with every field, and with the version that it was typed on,
// until the page that says it was saved.
const keptKey = (form) => "bank/" + form.dataset.kept;
const keptFields = (form) => all("[name]:not(button, [type=file], [name=proof], [name=once])", form);
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
const entriesOf = (form) => keptFields(form).map((field) => [field.name, valueOf(field)]);
const filled = (entries) => JSON.stringify(entries.filter(([, value]) => value));

function keep(form) {
  const kept = { once: form.elements.once.value, entries: entriesOf(form) };
  try {
    sessionStorage.setItem(keptKey(form), JSON.stringify(kept));
  } catch (error) {
    sessionStorage.removeItem(keptKey(form)); // there is no room, and an older text would mislead
  }
}

function addRow(rows) {
  const row = rows.lastElementChild.cloneNode(true);
  all("[name]", row).forEach((field) => (field.value = ""));
  all("[data-file]", row).forEach((name) => name.remove());
  rows.append(row);
  return row;
}

function bringBack(form) {
  const { entries } = readDraft(keptKey(form));
  if (!entries || filled(entries) === filled(entriesOf(form))) return;
  const values = new Map();
  for (const [name, value] of entries) values.set(name, [...(values.get(name) || []), value]);
  for (const rows of all("[data-rows]", form)) {
    while (rows.children.length < (values.get(rows.dataset.rows + "_input") || []).length) addRow(rows);
  }
  for (const field of keptFields(form).filter(({ name }) => values.has(name))) {
    field[field.type === "checkbox" ? "checked" : "value"] = values.get(field.name).shift() || "";
  }
  all("[data-brought]", form).forEach((note) => (note.hidden = false));
}

for (const event of ["input", "change"]) on(event, "[data-kept] *", ({ form }) => keep(form));
on("submit", "[data-kept]", keep);
on("click", "[data-brought] button", ({ form }) => {
  sessionStorage.removeItem(keptKey(form));
  location.replace(location.pathname + location.search);
});
on("click", "[data-more]", (button) => {
  addRow(button.form.querySelector(`[data-rows=${button.dataset.more}]`)).querySelector("textarea").focus();
});

// A server can refuse a file that is too large only by hanging up on it.
on("change", "[data-largest]", (field) => {
  const tooLarge = field.files.length && field.files[0].size > field.dataset.largest;
  field.setCustomValidity(tooLarge ? field.dataset.refusal : "");
  field.reportValidity();
});

addEventListener("pageshow", () => {
  const saved = new URLSearchParams(location.search).get("saved");
  for (const key of Object.keys(sessionStorage).filter((key) => key.startsWith("bank/"))) {
    if (readDraft(key).once === saved) sessionStorage.removeItem(key);
  }
  all("[data-more]").forEach((button) => (button.hidden = false));
  for (const form of all("[data-kept]")) {
    bringBack(form);
    history.replaceState(null, "", location.href); // a reload does not post again
  }
});
