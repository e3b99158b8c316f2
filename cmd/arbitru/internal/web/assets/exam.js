// An assignment's form works without this script too. It comes after live.js, whose helpers it uses.
"use strict";

/**
 * Offers the rows for each ticked problem. One that is unticked keeps its line only while it is in a row.
 * @param {HTMLFormElement} form
 */
function offerRows(form) {
  const lines = form.querySelector("#row-choices");
  for (const box of all("[name=shown]", form)) {
    let line = all("fieldset", lines).find((other) => other.dataset.problem === box.value);
    if (!line && box.checked) line = lines.appendChild(newRowLine(box));
    if (line) line.hidden = !box.checked && !line.querySelector(":checked");
  }
}

/**
 * @param {HTMLInputElement} box a problem's
 * @returns {HTMLFieldSetElement}
 */
function newRowLine(box) {
  const line = document.getElementById("row-choice").content.firstElementChild.cloneNode(true);
  const title = box.closest("label").cloneNode(true);
  all("small, [hidden]", title).forEach((extra) => extra.remove());
  line.dataset.problem = box.value;
  line.querySelector("legend").textContent = title.textContent.trim();
  all("input", line).forEach((row) => (row.value = box.value));
  return line;
}

on("change", "[name=shown]", ({ form }) => offerRows(form));
on("change", "#test", ({ form, checked }) => {
  if (checked) form.elements.explains.checked = form.elements.scoreboard.checked = false;
  form.elements.test_shown.value = checked ? "1" : "";
});
on("click", "[data-network]", ({ form, dataset }) => (form.elements.networks.value = dataset.network));

all("[data-network]").forEach((button) => (button.hidden = false));
// After Back, the browser ticks the boxes again only once the page is shown.
addEventListener("pageshow", () => setTimeout(offerRows, 0, document.getElementById("test").form));
