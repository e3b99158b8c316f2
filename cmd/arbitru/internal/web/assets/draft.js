// Keeps the form saved on the server. The browser itself stores nothing, since the next pupil may sit at it.
import {
  Trouble, ask, byId, checkSession, copyPart, draftAddress, field, fields, form, post, problemAddress, refusalIn,
  showRefusal, showTrouble,
} from "./asking.js";

// These are in milliseconds.
const pause = 1000;
const longestUnsaved = 5000;
const retryAfter = 5000;
// A browser sends no more than 64 KB for a page that is closing.
const largestOnLeaving = 60000;

const draftFields = () => fields("source", "language", "input", "files", "revision", "writer", "replaces");
const content = () => JSON.stringify(["source", "language", "input", "files"].map((name) => field(name).value));

export class Draft {
  /** @param {import("./code.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.saved = form.hasAttribute("data-unsaved") ? "" : content();
    this.isFailing = false;
    this.isTouched = false;
    // It is set while the browser itself takes the form to another page.
    this.isMoving = false;
    // It is set once a save will change the list of earlier drafts.
    this.needsPage = Boolean(field("replaces").value);
    this.timer = 0;
    this.dueBy = Infinity;
    this.turn = Promise.resolve(true);
    /** Tells, once any file that was chosen is open, whether that went well. */
    this.opening = Promise.resolve(true);
    this.listen();
    this.saveSoon(0);
    // After a reload, the last save of the page before may arrive just behind this page's request.
    setTimeout(() => this.inTurn(() => this.catchUp()), pause / 2);
  }

  get isSaved() {
    return this.saved === content();
  }

  listen() {
    form.addEventListener("input", (e) => {
      if (this.editor.isEditing || /** @type {HTMLInputElement} */ (e.target).type === "file") return;
      if (e.target === this.editor.box) this.dropFiles();
      this.isTouched = true;
      this.saveSoon(pause);
    });
    form.addEventListener("moving", () => (this.isMoving = true));
    const comeBack = () => this.inTurn(() => this.lookAround());
    addEventListener("focus", comeBack);
    addEventListener("online", comeBack);
    addEventListener("pageshow", (e) => e.persisted && comeBack());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.saveOnLeaving() : comeBack()));
    // A page that cannot save stays open, and goes on trying.
    document.addEventListener("click", (e) => {
      const link = /** @type {Element} */ (e.target).closest("a");
      if (link && !link.hash && this.isFailing && !this.isSaved) link.target = "_blank";
    });
    addEventListener("beforeunload", (e) => {
      if (this.saveOnLeaving()) return;
      e.preventDefault();
      e.returnValue = "unsaved"; // older browsers ask only for this
    });
  }

  dropFiles() {
    byId("draft-notes").replaceChildren();
    if (!field("files").value) return;
    field("files").value = "";
    this.needsPage = true;
  }

  showState() {
    const state = byId("draft-state");
    const isNew = field("revision").value === "0";
    if (this.isSaved) state.textContent = isNew || byId("rival").firstChild ? "" : state.dataset.saved;
    else state.textContent = this.isFailing ? state.dataset.unsaved : state.dataset.saving;
  }

  /** @param {number} wait */
  saveSoon(wait) {
    this.showState();
    clearTimeout(this.timer);
    this.dueBy = Math.min(this.dueBy, Date.now() + longestUnsaved);
    this.timer = setTimeout(() => {
      this.dueBy = Infinity;
      this.inTurn(() => this.save());
    }, Math.min(wait, this.dueBy - Date.now()));
  }

  /**
   * Runs one request after another, so that each starts from the revision that the last one left.
   * @param {() => Promise<boolean | void>} work
   * @returns {Promise<boolean>} Whether it went well.
   */
  inTurn(work) {
    this.turn = this.turn.then(work).then((wentWell) => wentWell !== false, (error) => {
      if (!(error instanceof Trouble)) console.error(error);
      if (!this.isSaved) {
        this.fail(error instanceof Trouble ? error.message : "offline");
        this.saveSoon(retryAfter);
      }
      return false;
    });
    return this.turn;
  }

  /**
   * @param {string} trouble
   * @param {string} [reason]
   */
  fail(trouble, reason) {
    this.isFailing = true;
    showTrouble(trouble, reason);
    this.showState();
  }

  /** @param {string} sent */
  succeed(sent) {
    this.saved = sent;
    if (this.isFailing) showTrouble("");
    this.isFailing = false;
    this.showState();
  }

  /** @param {boolean} [evenIfSaved] */
  async save(evenIfSaved = false) {
    if (this.isSaved && !evenIfSaved) return this.succeed(this.saved);
    const sent = content();
    const part = this.needsPage || byId("rival").firstChild ? "page" : "revision";
    const { response, page } = await post(draftAddress, part, { body: draftFields() });
    if (!response.ok) {
      // What a test in class has closed opens again when it ends.
      if (response.status === 403 || response.status >= 429) this.saveSoon(retryAfter);
      return this.fail("refused", refusalIn(page));
    }
    if (response.status === 204) field("revision").value = response.headers.get("X-Revision");
    else this.takeState(page);
    return this.succeed(sent);
  }

  /**
   * Starts the last save that there may be time for.
   * @returns {boolean} Whether the page may go.
   */
  saveOnLeaving() {
    if (this.isSaved || this.isMoving) return true;
    const fits = new Blob([content()]).size < largestOnLeaving;
    const request = { method: "POST", body: draftFields(), headers: { "X-Part": "revision" }, keepalive: fits };
    fetch(draftAddress, request).catch(() => this.fail("offline"));
    return fits && !this.isFailing && navigator.onLine;
  }

  /** @param {Document} page */
  takeState(page) {
    for (const name of ["revision", "writer", "replaces"]) {
      field(name).value = page.querySelector(`#send [name=${name}]`).getAttribute("value");
    }
    const hadRival = Boolean(byId("rival").firstChild);
    copyPart("rival", page);
    copyPart("earlier", page);
    if (!hadRival && byId("rival").firstChild) byId("rival").scrollIntoView({ block: "nearest" });
    this.needsPage = false;
  }

  /** @param {Document} page */
  takeProgram(page) {
    const theirs = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id, page)).value;
    const { editor } = this;
    editor.language.replaceChildren(...byId("language", page).cloneNode(true).childNodes);
    editor.language.value = theirs("language");
    editor.setText(theirs("source"));
    editor.followLanguage();
    field("files").value = page.querySelector("#send [name=files]").getAttribute("value");
    byId("draft-notes").innerHTML = byId("draft-notes", page).innerHTML;
    this.takeState(page);
    const [source, language, , files] = JSON.parse(content());
    this.succeed(JSON.stringify([source, language, theirs("input"), files]));
    form.dispatchEvent(new Event("change"));
  }

  async catchUp() {
    const isStale = () => !this.isTouched && this.isSaved && !byId("rival").firstChild;
    if (!isStale()) return;
    const revision = await checkSession();
    if (revision === undefined || revision === field("revision").value) return;
    const { response, page } = await ask(problemAddress, "page");
    if (response.ok && isStale()) this.takeProgram(page);
  }

  // While the page was out of sight, the pupil may have signed out, or written elsewhere.
  async lookAround() {
    try {
      const revision = await checkSession();
      await this.save(revision !== undefined && revision !== field("revision").value);
    } catch (error) {
      if (error.message !== "signed-out" || !this.isSaved) throw error;
      location.reload();
    }
  }

  /**
   * Has the server put another program in the editor: a file, an earlier draft, or one side of a conflict.
   * @param {[string, FormDataEntryValue][]} choice
   */
  replace(choice) {
    const { box } = this.editor;
    this.isTouched = true;
    const work = async () => {
      const body = draftFields();
      for (const [name, value] of choice) body.append(name, value);
      showRefusal();
      box.readOnly = true;
      const posting = post(draftAddress, "page", { body, seconds: 0 }).finally(() => (box.readOnly = false));
      const { response, page } = await posting.catch((error) => {
        showTrouble(error.message === "offline" ? "unsent" : error.message);
        throw error;
      });
      showTrouble("");
      if (response.ok) this.takeProgram(page);
      else showRefusal(page);
      return response.ok;
    };
    const opening = this.inTurn(work);
    this.opening = opening;
    opening.then(() => {
      if (this.opening === opening) this.opening = Promise.resolve(true);
    });
  }
}
