// A problem's page works without this script too. It joins the editor, its draft and the answers.
import { Answers, lineOf, linksToLines } from "./answer.js";
import { byId, field, form } from "./asking.js";
import { Editor } from "./code.js";
import { Draft } from "./draft.js";

const box = /** @type {HTMLTextAreaElement | null} */ (byId("source"));
const editor = box ? new Editor(box, /** @type {HTMLSelectElement} */ (byId("language"))) : undefined;
const draft = editor && new Draft(editor);
const answers = new Answers(editor);
const choosers = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[type=file]"));

/** @param {string} action */
async function send(action) {
  // If a file could not be opened, the text from before must not go in its place.
  if (draft && !(await draft.opening)) return;
  draft?.saveSoon(0);
  await answers.send(action);
}

form.addEventListener("submit", (e) => {
  e.preventDefault();
  const button = /** @type {HTMLButtonElement | null} */ (e.submitter);
  if (button?.closest("#buttons")) send(button.value);
  else if (button) draft.replace([[button.name, button.value]]);
});

for (const chooser of choosers) {
  chooser.addEventListener("change", () => {
    const files = Array.from(chooser.files);
    if (draft && files.length > 0) draft.replace(files.map((file) => [chooser.name, file]));
    // The editor is the one source. Outputs have none, and only those chosen last are sent.
    for (const other of choosers) if (draft || other !== chooser) other.value = "";
  });
}

// From here on, a reload or Back neither posts again nor reopens an older source.
const address = new URL(location.href);
for (const name of ["edit", "case"]) address.searchParams.delete(name);
history.replaceState(null, "", address);

/** @param {Editor} editor */
function joinEditor(editor) {
  const { box, language } = editor;
  byId("under-code").hidden = false;

  // A problem's starting source follows the language, until something else is typed.
  language.addEventListener("change", () => {
    const text = box.value.trim();
    const isStart = Array.from(language.options).some((option) => (option.dataset.start ?? "").trim() === text);
    if ((isStart || !text) && !field("files").value) editor.setText(language.selectedOptions[0].dataset.start ?? "");
    draft.saveSoon(0);
  });

  form.addEventListener("keydown", (e) => {
    if (!(e.ctrlKey || e.metaKey) || e.altKey || (e.key !== "Enter" && e.key !== "s")) return;
    e.preventDefault();
    if (e.key === "Enter") send("try");
    else draft.saveSoon(0);
  });

  // A press with the mouse leaves the cursor in the box. A phone's keyboard stays up only for the keys under the box.
  form.addEventListener("mousedown", (e) => {
    const keeping = matchMedia("(pointer: coarse)").matches ? "[data-key]" : "[data-key], #buttons button";
    if (/** @type {Element} */ (e.target).closest(keeping)) e.preventDefault();
  });
  for (const key of byId("touch-keys").querySelectorAll("button")) key.addEventListener("click", () => editor.press(key.dataset.key));

  byId("answer").addEventListener("click", (e) => {
    const target = /** @type {HTMLElement} */ (e.target);
    if (target.matches(linksToLines)) {
      e.preventDefault();
      editor.goTo(lineOf(/** @type {HTMLAnchorElement} */ (target)));
    } else if (target.matches(".try-case button")) {
      field("input").value = target.parentElement.dataset.input;
      send("try");
    }
  });

  if (form.hasAttribute("data-tries-at-once")) send("try");
}

if (editor) joinEditor(editor);
