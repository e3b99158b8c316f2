// The parts of the problem's editor that follow what is typed. It comes after live.js and bank.js.
"use strict";

const editor = document.getElementById("editor");
const field = (name, within = editor) => within.querySelector(`[name="${name}"]`);
const subtaskRows = () => all(".subtask", editor);
const isFilled = (row) => ["points", "requirement", "bounds", "special"].some((name) => field("subtask_" + name, row).value.trim());
const counts = (row) => !field("subtask_removed", row).checked && (isFilled(row) || field("subtask_id", row).value.startsWith("stored/"));

function showSubtasks() {
  const rows = subtaskRows(), choices = [];
  rows.forEach((row, i) => {
    const id = field("subtask_id", row);
    id.value ||= Math.random().toString(36).slice(2);
    field("subtask_removed", row).value = id.value;
    row.querySelector("[data-number]").textContent = i + 1;
    choices.push([row.querySelector("legend").textContent.replace(/\s+/g, " ").trim(), id.value]);
  });
  for (const select of all("[data-subtask]", editor)) {
    const chosen = select.value, listed = all("[data-listed]", select);
    if (String(listed.map((option) => [option.text, option.value])) === String(choices)) continue;
    listed.forEach((option) => option.remove());
    for (const [text, id] of choices) select.appendChild(new Option(text, id)).dataset.listed = "";
    select.value = chosen;
    if (select.selectedIndex < 0) select.value = "";
  }
  const any = rows.some(counts);
  all("[data-grouped]", editor).forEach((part) => (part.hidden = !any));
  all("[data-loose]", editor).forEach((part) => (part.hidden = any && !(part.dataset.loose && field(part.dataset.loose).value)));
  showSum(rows.filter(counts));
}

function pointsIn(input) {
  const [above, below = 1] = input.value.replace(",", ".").split("/");
  return above / below || 0;
}

function showSum(rows) {
  const line = document.getElementById("sum");
  if (!line) return;
  const sum = rows.reduce((sum, row) => sum + pointsIn(field("subtask_points", row)), pointsIn(field("free")));
  line.hidden = !rows.length;
  line.className = [Number(line.dataset.total), 100].some((total) => Math.abs(sum - total) < 1e-9) ? "done" : "hints";
  line.querySelector("b").textContent = sum.toLocaleString(document.documentElement.lang);
}

// After a reload the files are known only from the hidden fields.
function showAttachments() {
  for (const row of all("[data-rows=attached] > li", editor)) {
    const name = field("attached_name", row).value, link = row.querySelector("a");
    row.hidden = !name;
    link.textContent = name;
    link.href = "/teacher/bank/attachments/" + field("attached_key", row).value;
    all("button", row).forEach((button) => (button.value = name));
  }
  const detached = field("detached").value.split(/\r?\n/);
  for (const row of all("[data-stored] > li", editor)) {
    const gone = detached.includes(field("detach", row).value);
    row.classList.toggle("detached", gone);
    field("detach", row).hidden = gone;
    if (gone) field("mention", row).hidden = false;
  }
}

function showChosen() {
  for (const part of all("[data-when]", editor)) {
    const [name, value] = part.dataset.when.split("=");
    part.hidden = field(name).value !== value;
  }
}

function follow() {
  showSubtasks();
  showAttachments();
  showChosen();
}

// The checker's box has a skeleton in the chosen language, until something else is typed.
on("change", "#compare, #checker_extension", () => {
  const box = field("checker"), skeletons = all("[data-skeleton]", editor).map((option) => option.dataset.skeleton.trim());
  const isUntouched = !box.value.trim() || skeletons.includes(box.value.trim());
  if (field("compare").value !== "checker" || !isUntouched) return;
  box.value = field("checker_extension").selectedOptions[0].dataset.skeleton || "";
  if (box.value) field("protocol").selectedIndex = 0;
  follow();
  keep(editor);
});

on("click", "[data-requirements]", () => {
  const description = field("description"), isSelector = /^\s*\p{L}[\p{L}\d_]*\s*:\s*1\s*\.\.\s*[2-9](?![\d^*e_])/u;
  if (!isSelector.test(description.value)) description.value = "C: 1..2\n" + description.value;
  const rows = subtaskRows().filter((row) => !counts(row) && !field("subtask_removed", row).checked);
  while (rows.length < 2) rows.push(addRow(editor, "subtask"));
  rows.slice(0, 2).forEach((row, i) => {
    field("subtask_requirement", row).value = i + 1;
    field("subtask_rule", row).value = "each";
  });
  description.dispatchEvent(new Event("input", { bubbles: true }));
  field("subtask_points", rows[0]).focus();
});

// A file goes to the server as soon as it is chosen, since the browser would forget it with the page.
on("focusout", "#statement textarea", (box) => {
  field("cursor").value = box.name + "/" + box.value.slice(0, box.selectionEnd).split("\n").length;
});
on("change", "#editor [type=file]", (input) => {
  if (input.files.length && input.validity.valid) return editor.requestSubmit(input.nextElementSibling);
  // A file that is refused must not keep the rest from being saved.
  const refusal = Object.assign(document.createElement("p"), { className: "fault", role: "alert" });
  refusal.textContent = input.validationMessage;
  if (refusal.textContent) input.nextElementSibling.after(refusal);
  input.value = "";
  input.setCustomValidity("");
});

const samples = document.getElementById("samples");
const drawnFrom = /^(description|signature|changes|index_from|forbid|subtasks|subtask_(id|points|requirement|bounds|removed))$/;
const answeredFrom = /^(solution|extension|input|output)$/;
const sent = (names) => Array.from(new FormData(editor)).filter(([name]) => names.test(name));
// The points only tell a subtask from a blank row, so a change in them asks for nothing.
const stateOf = (names) => JSON.stringify(sent(names).map(([name, value]) => (name === "subtask_points" ? !value : value)));
let asking = new AbortController(), pause, drawnFor, askedFor;

async function fetchSamples(action, signal, tries = 3) {
  const body = new URLSearchParams([...sent(drawnFrom), ...sent(answeredFrom), ...sent(/^proof$/), ["action", action]]);
  const response = await fetch(editor.getAttribute("action") + "/samples", { method: "POST", body, signal, redirect: "error" });
  const html = await response.text();
  if (response.status === 429 && tries > 1) {
    await new Promise((resume) => setTimeout(resume, 2000));
    return fetchSamples(action, signal, tries - 1);
  }
  if (!response.ok) throw new Error(response.statusText);
  signal.throwIfAborted();
  samples.innerHTML = html;
  samples.removeAttribute("aria-busy");
}

async function showSamples(signal) {
  try {
    const state = stateOf(drawnFrom);
    if (state !== drawnFor) await fetchSamples("inputs", signal);
    drawnFor = state;
    await fetchSamples("answers", signal);
  } catch {
    if (signal.aborted) return;
    samples.textContent = samples.dataset.unreachable;
    samples.removeAttribute("aria-busy");
    drawnFor = askedFor = null;
  }
}

// A change drops the request that is under way, so an older reply never takes the place of a newer one.
function askForSamples(wait) {
  const state = stateOf(drawnFrom) + stateOf(answeredFrom);
  if (state === askedFor) return;
  askedFor = state;
  asking.abort();
  asking = new AbortController();
  clearTimeout(pause);
  if (!field("description").value.trim() && !field("signature")?.value.trim()) {
    drawnFor = null;
    return samples.replaceChildren();
  }
  samples.setAttribute("aria-busy", "true");
  pause = setTimeout(showSamples, wait, asking.signal);
}

for (const event of ["input", "change"]) {
  editor.addEventListener(event, ({ target }) => {
    follow();
    // Each change to the solution costs a compilation.
    askForSamples(target.name === "solution" ? 1500 : 500);
  });
}
editor.addEventListener("rows", follow);

// With a button that adds subtasks, the blank row is not needed.
all("[data-rows=subtask] > [data-blank]", editor).forEach((row) => row.remove());
all("[type=file] + button", editor).forEach((button) => (button.hidden = true));
all("[data-requirements]", editor).forEach((button) => (button.hidden = false));

addEventListener("pageshow", () => {
  follow();
  askForSamples(0);
  const link = document.querySelector("[data-refused]"), refusal = document.getElementById("refusal");
  const refused = link && document.getElementById(link.hash.slice(1));
  if (!refused || !refusal) return;
  if (refused.name) refused.setAttribute("aria-invalid", "true");
  refused.setAttribute("aria-describedby", refusal.id);
  refused.focus({ preventScroll: true });
  refusal.scrollIntoView({ block: "center" });
});
