// A click on a line of a source opens the form for a comment on it, and a click on a comment opens its own.
"use strict";

(() => {
  /** @param {HTMLDetailsElement} form */
  function open(form) {
    for (const other of form.parentElement.children) other.open = other === form;
    form.querySelector("textarea, button").focus({ preventScroll: true });
  }

  /**
   * In a source of several files, each follows a line with its name.
   * @param {Element} line
   * @param {HTMLDetailsElement} details
   */
  function pick(line, details) {
    const lines = Array.from(line.parentElement.querySelectorAll("code"));
    const upToIt = lines.slice(0, lines.indexOf(line) + 1);
    const headings = upToIt.filter((other) => other.querySelector(".file"));
    const number = upToIt.length - 1 - upToIt.indexOf(headings[headings.length - 1]);
    if (number === 0) return;
    const fields = details.querySelector("form").elements;
    fields.line.value = number;
    if (fields.file) fields.file.value = headings.length - 1;
    lines.forEach((other) => other.classList.toggle("picked", other === line));
    open(details);
    line.scrollIntoView({ block: "nearest" });
  }

  document.addEventListener("click", ({ target }) => {
    const forms = target.closest(".source")?.nextElementSibling;
    const isSelecting = !getSelection().isCollapsed;
    if (!forms?.matches(".remarks") || isSelecting) return;
    const remark = target.closest(".remark");
    const line = target.closest("code");
    if (remark) open(document.getElementById("edit-" + remark.id));
    else if (line) pick(line, forms.querySelector(".new-remark"));
  });
})();
