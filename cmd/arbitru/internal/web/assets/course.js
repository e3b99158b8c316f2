// The course's pages work without this script too. It comes after live.js, whose helpers it uses.
"use strict";

const exercisesBeside = (box) => all("[name=exercise]", box.closest("section"));

// A chapter's box stands for all of its exercises, so it is ticked only while they all are.
function showTicked() {
  for (const chapter of all("#course [name=chapter]")) {
    const boxes = exercisesBeside(chapter);
    chapter.checked = boxes.every((box) => box.checked);
    chapter.indeterminate = !chapter.checked && boxes.some((box) => box.checked);
  }
  const count = all("#course [name=exercise]:checked").length;
  all("#ticked b").forEach((shown) => (shown.textContent = count));
  all("#ticked").forEach((note) => (note.hidden = false));
  all("#course .chosen button").forEach((button) => (button.disabled = count === 0));
}

on("change", "#course [name=chapter]", (chapter) => exercisesBeside(chapter).forEach((box) => (box.checked = chapter.checked)));
on("change", "#course [type=checkbox]", showTicked);
// After Back, the browser ticks the boxes again only once the page is shown.
addEventListener("pageshow", () => setTimeout(showTicked));

// Going back, where the list is the page before, keeps what was ticked there.
on("click", "[data-back]", (link, e) => {
  if (history.length < 2 || !document.referrer || new URL(document.referrer).pathname !== link.pathname) return;
  e.preventDefault();
  history.back();
});
