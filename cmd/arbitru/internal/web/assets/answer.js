// Sends Try and Submit without leaving the page, and shows their answers beside the source.
import {
  Trouble, ask, byId, copyPart, field, fields, form, post, problemAddress, showRefusal, showTrouble,
} from "./asking.js";

const program = () => JSON.stringify(["source", "language", "files"].map((name) => field(name)?.value));

/** @type {(address: string) => string} */
const assignmentOf = (address) => new URL(address, location.href).searchParams.get("assignment");

/** @type {(link: HTMLAnchorElement) => number} */
export const lineOf = (link) => Number(link.hash.split("-")[1]) - 1;
export const linksToLines = ".findings a[href^='#line-']";

export class Answers {
  /** @param {import("./code.js").Editor} [editor] An output task has none. */
  constructor(editor) {
    this.editor = editor;
    /** @type {Set<string>} The kinds that are on their way: "tried" and "result". */
    this.awaited = new Set();
    // The latest answer, whose faults are marked, with the text and the program that it is for.
    this.latest = { part: byId("tried"), text: editor?.box.value, program: program() };
    this.judged = { part: undefined, text: undefined };
    this.submitted = { program: "", count: 0, isListed: true };
    byId("answer").addEventListener("refreshed", () => this.follow());
    for (const event of ["input", "change"]) form.addEventListener(event, () => editor?.isEditing || this.showIfOutdated());
    this.follow();
  }

  /**
   * The server takes equal forms with one "once" a single time. So a second press sends the same, and a program that
   * comes back after another does not.
   * @param {FormData} body
   */
  nameSubmission(body) {
    const files = [...body.values()].map((file) => file instanceof File && file.name && [file.name, file.lastModified]);
    const sent = program() + JSON.stringify(files);
    if (sent !== this.submitted.program) this.submitted.count++;
    this.submitted.program = sent;
    body.set("once", `${field("once").value}-${this.submitted.count}`);
  }

  /** @param {string} action The value of the button that was pressed. */
  async send(action) {
    const kind = action === "try" ? "tried" : "result";
    if (this.awaited.has(kind)) return;
    const sent = { text: this.editor?.box.value, program: program() };
    const body = this.editor ? fields("source", "language", "files", kind === "tried" ? "input" : "") : fields("file", "folder");
    body.set("action", action);
    if (kind === "result") this.nameSubmission(body);
    showRefusal();
    this.awaited.add(kind);
    this.showWaiting();
    try {
      const { response, page } = await post(problemAddress, kind, { body, seconds: this.editor && kind === "result" ? 60 : 0 });
      if (kind === "result") byId("not-submitted").hidden = true;
      // Only a save can tell that a refused draft is taken again.
      if (byId("troubles").querySelector("[data-trouble=refused][hidden]")) showTrouble("");
      if (response.ok) this.show(byId(kind, page), response.url, sent);
      else this.refuse(page, action);
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
      showTrouble(error.message === "offline" ? "unsent" : error.message);
      // This outlasts the trouble, which goes once the draft is saved.
      if (kind === "result") byId("not-submitted").hidden = false;
      byId("troubles").scrollIntoView({ block: "nearest" });
    } finally {
      this.awaited.delete(kind);
      this.showWaiting();
    }
  }

  showWaiting() {
    const waiting = byId("waiting");
    waiting.hidden = this.awaited.size === 0;
    waiting.textContent = this.awaited.has("result") ? waiting.dataset.submit : waiting.dataset.try;
    for (const button of byId("buttons").querySelectorAll("button")) {
      button.setAttribute("aria-disabled", String(this.awaited.has(button.value === "try" ? "tried" : "result")));
    }
  }

  /**
   * @param {Document} page
   * @param {string} action
   */
  refuse(page, action) {
    const theirs = byId("send", page)?.getAttribute("action");
    if (theirs && assignmentOf(theirs) !== assignmentOf(problemAddress)) {
      // The problem has become homework. The browser itself goes to that page, and takes the text along.
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "action", value: action }));
      form.dispatchEvent(new Event("moving"));
      form.submit();
      return;
    }
    // Once the time is over, the button is another.
    copyPart("buttons", page);
    showRefusal(page);
  }

  /**
   * @param {HTMLElement} part
   * @param {string} address Where the part can be had again.
   * @param {{text: string, program: string}} sent
   */
  show(part, address, sent) {
    byId(`answer-${part.id}`).replaceChildren(part);
    if (part.id === "result") {
      byId("answer-tried").replaceChildren();
      byId("to-submission").hidden = false;
      byId("to-submission").querySelector("a").href = address;
      this.submitted.isListed = false;
      this.judged = { part, text: sent.text };
    }
    part.dataset.from = address;
    if (part.dataset.live) keepLive(part);
    this.latest = { part, ...sent };
    this.follow();
    byId("waiting").hidden = true;
    const { top } = part.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) part.scrollIntoView({ block: top < 0 ? "start" : "center" });
    if (part.getBoundingClientRect().top < 0) part.scrollIntoView();
  }

  // This comes after each change to an answer.
  follow() {
    this.showIfOutdated();
    this.offerCases();
    this.listSubmission();
    if (!this.latest.part || !this.latest.text) return;
    // A try that finds nothing leaves the marks of the same text's submission.
    const keepsJudged = this.judged.text === this.latest.text && !this.latest.part.querySelector(linksToLines);
    const { part } = keepsJudged ? this.judged : this.latest;
    const links = /** @type {NodeListOf<HTMLAnchorElement>} */ (part.querySelectorAll(linksToLines));
    const faults = Array.from(links, (link) => ({
      line: lineOf(link),
      said: link.closest("li").querySelector("p:not(.where)").textContent,
    }));
    this.editor.mark(this.latest.text, faults);
  }

  showIfOutdated() {
    byId("outdated").hidden = !this.latest.part || this.latest.program === program();
  }

  offerCases() {
    if (!this.editor) return;
    for (const place of byId("answer").querySelectorAll(".try-case[hidden]")) {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: byId("answer").dataset.case });
      place.replaceChildren(button);
      place.removeAttribute("hidden");
    }
  }

  // The list of submissions is read again once, when the verdict has come.
  listSubmission() {
    if (this.submitted.isListed || !document.querySelector("#result .headline b")) return;
    this.submitted.isListed = true;
    ask(problemAddress, "latest").then(({ page }) => copyPart("latest", page), () => (this.submitted.isListed = false));
  }
}
