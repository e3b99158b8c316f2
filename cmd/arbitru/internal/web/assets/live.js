// Every page works without this script. It keeps parts of a page up to date, and saves a little typing.
"use strict";

// An element with data-live="MILLISECONDS" is fetched again until the server sends it without that.
function keepLive(part) {
  let shown = null;
  const refresh = async () => {
    try {
      const response = await fetch(part.dataset.from || location.href, { headers: { "X-Part": part.id } });
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(part.id);
      if (!fresh && response.status < 500) return;
      const focused = part.contains(document.activeElement) && document.activeElement.getAttribute("href");
      if (fresh.innerHTML !== (shown || part.innerHTML)) {
        part.innerHTML = shown = fresh.innerHTML;
        const link = Array.from(part.querySelectorAll("a")).find((a) => a.getAttribute("href") === focused);
        if (link) link.focus({ preventScroll: true });
      }
      if (!fresh.dataset.live) return part.removeAttribute("data-live");
      part.dataset.live = fresh.dataset.live;
    } catch (error) {
      // The server is restarting or the network is down; the next try may do.
    }
    setTimeout(refresh, part.dataset.live);
  };
  setTimeout(refresh, part.dataset.live);
}
document.querySelectorAll("[data-live]").forEach(keepLive);

// A draft outlives a reload or a lost session, but not the tab, nor signing out.
document.querySelectorAll("textarea[data-draft]").forEach((editor) => {
  const save = () => sessionStorage.setItem(editor.dataset.draft, editor.value);
  editor.value = editor.value || sessionStorage.getItem(editor.dataset.draft) || "";
  editor.addEventListener("input", save);
  save();
});

// The listener is the document's, so it also serves what a live part brings.
function on(event, selector, act) {
  document.addEventListener(event, (e) => e.target.matches(selector) && act(e.target, e));
}
on("submit", "form[action='/signout']", () => sessionStorage.clear());
on("click", "[data-print]", () => print());
on("click", "[data-confirm]", (button, e) => confirm(button.dataset.confirm) || e.preventDefault());
on("change", "[data-all]", (all) => all.form.querySelectorAll("[name=login]").forEach((box) => (box.checked = all.checked)));
