// The editor. The text box stays what is typed in, so the browser's own undo, selection and keyboards all work.
// Its letters are unseen, and a copy under it has the colours, the line numbers and the marks.
import { bareCode, colouredLines, escaped, lexerFor } from "./colours.js";
import { backToStop, closeBrace, indent, newLine, outdent } from "./indent.js";

/** @typedef {{line: number, said: string}} Fault Its line counts from 0. */

/**
 * Counts the items that two lists, or two texts, share at the start and then at the end.
 * @param {ArrayLike<string>} a
 * @param {ArrayLike<string>} b
 * @returns {[number, number]}
 */
function sharedEnds(a, b) {
  const most = Math.min(a.length, b.length);
  let head = 0;
  let tail = 0;
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}

/**
 * Finds where a line has got to. It gives -1 for one that was changed, or cannot be told from its twins.
 * @param {number} line
 * @param {string[]} before
 * @param {string[]} now
 * @returns {number}
 */
function follow(line, before, now) {
  const [head, tail] = sharedEnds(before, now);
  if (line < head) return line;
  if (line >= before.length - tail) return line + now.length - before.length;
  /** @type {(lines: string[]) => number[]} */
  const twinsIn = (lines) => lines.flatMap((text, at) => (text === before[line] ? [at] : []));
  const [were, are] = [twinsIn(before), twinsIn(now)];
  return were.length === are.length ? are[were.indexOf(line)] : -1;
}

/**
 * Replaces the selection of the box that has the focus. Only execCommand makes an edit that the browser can undo.
 * @param {HTMLTextAreaElement} box
 * @param {string} text
 * @returns {boolean} Whether the browser could.
 */
function typeIn(box, text) {
  if (!text) return document.execCommand("delete");
  // Chromium lays the whole box out again for each line of a text. It takes HTML in one go, but changes a no-break space.
  const manyLines = 50;
  const triesHTML = text.split("\n").length > manyLines && !text.includes("\u00a0");
  const wanted = box.value.slice(0, box.selectionStart) + text + box.value.slice(box.selectionEnd);
  if (!triesHTML || !document.execCommand("insertHTML", false, escaped(text))) return document.execCommand("insertText", false, text);
  // The right text matters more than the way back.
  if (box.value !== wanted) box.value = wanted;
  return true;
}

/**
 * @param {Element} row
 * @returns {number}
 */
function widthOfText(row) {
  const text = document.createRange();
  text.selectNodeContents(row);
  return text.getBoundingClientRect().width;
}

export class Editor {
  /**
   * @param {HTMLTextAreaElement} box Its parent has the rules for colours.
   * @param {HTMLSelectElement} language
   */
  constructor(box, language) {
    this.box = box;
    this.language = language;
    this.rules = JSON.parse(box.parentElement.dataset.rules);
    this.copy = document.createElement("div");
    this.copy.className = "copy";
    this.copy.setAttribute("aria-hidden", "true");
    this.copy.innerHTML = '<div class="sheet"><div class="numbers"></div><div class="code-lines"></div></div>';
    this.rows = this.copy.querySelector(".code-lines");
    this.numbered = "";
    /** @type {string[]} */
    this.painted = [];
    /** @type {Fault[]} */
    this.faults = [];
    /** @type {string[]} The lines as they were when the faults were found. */
    this.judged = [];
    this.letsTabOut = false;
    this.isEditing = false;
    box.before(this.copy);
    box.parentElement.classList.add("painted");
    this.listen();
    this.followLanguage();
  }

  listen() {
    const { box } = this;
    box.addEventListener("input", () => this.paint());
    box.addEventListener("scroll", () => this.copy.scrollTo(box.scrollLeft, box.scrollTop));
    box.addEventListener("keydown", (e) => this.onKey(e));
    // A phone's keyboard does not name its keys, so these are known by what they would put in.
    box.addEventListener("beforeinput", (e) => this.onInput(e));
    box.addEventListener("blur", () => (this.letsTabOut = false));
    // The fault on the cursor's line is the one that is told of.
    for (const event of ["click", "keyup"]) box.addEventListener(event, () => this.paintFaults());
    addEventListener("resize", () => this.paintFaults());
    this.language.addEventListener("change", () => this.followLanguage());
  }

  followLanguage() {
    this.family = this.language.selectedOptions[0]?.dataset.family;
    this.lexer = lexerFor(this.rules[this.family]);
    this.paint();
  }

  /** @returns {import("./indent.js").Selected} */
  get selected() {
    return { text: this.box.value, start: this.box.selectionStart, end: this.box.selectionEnd };
  }

  /** @param {KeyboardEvent} e */
  onKey(e) {
    if (e.key === "Tab" && !this.letsTabOut && !e.ctrlKey && !e.altKey && !e.metaKey) {
      e.preventDefault();
      this.press(e.shiftKey ? "outdent" : "indent");
    }
    if (e.key !== "Shift") this.letsTabOut = e.key === "Escape";
  }

  /** @param {InputEvent} e */
  onInput(e) {
    if (this.isEditing || e.isComposing || !e.cancelable) return;
    const code = () => bareCode(this.lexer(this.box.value));
    let edit = null;
    if (e.inputType === "insertLineBreak") edit = newLine(this.selected, code(), this.family);
    if (e.inputType === "insertText" && e.data === "}") edit = closeBrace(this.selected, code());
    if (e.inputType === "deleteContentBackward") edit = backToStop(this.selected);
    if (!edit) return;
    e.preventDefault();
    this.apply(edit);
    this.showCursor();
  }

  /** @param {string} key One of indent, outdent, undo and redo. */
  press(key) {
    this.box.focus();
    if (key === "indent") this.apply(indent(this.selected));
    else if (key === "outdent") this.apply(outdent(this.selected));
    else document.execCommand(key);
  }

  /**
   * The box must have the focus.
   * @param {import("./indent.js").Edit} edit
   */
  apply({ from, to, insert, start = from + insert.length, end = start }) {
    const { box } = this;
    if (box.readOnly) return;
    if (box.value.slice(from, to) !== insert) {
      this.isEditing = true;
      box.setSelectionRange(from, to);
      const isDone = document.activeElement === box && typeIn(box, insert);
      if (!isDone) box.setRangeText(insert, from, to);
      this.isEditing = false;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
    box.setSelectionRange(start, end);
  }

  /**
   * Puts another text in the box, as one step to undo.
   * @param {string} text
   */
  setText(text) {
    const { box } = this;
    if (box.value === text) return;
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    // A phone's keyboard need not come up for this.
    box.inputMode = "none";
    box.focus({ preventScroll: true });
    this.apply({ from: 0, to: box.value.length, insert: text, start: 0 });
    box.scrollTo(0, 0);
    if (focused !== box) box.blur();
    focused?.focus({ preventScroll: true });
    box.removeAttribute("inputmode");
  }

  paint() {
    // A browser tells of each line of a long edit apart.
    if (this.isEditing) return;
    const lines = colouredLines(this.lexer(this.box.value));
    const [head, tail] = sharedEnds(this.painted, lines);
    const stale = document.createRange();
    stale.setStart(this.rows, head);
    stale.setEnd(this.rows, this.painted.length - tail);
    stale.deleteContents();
    const fresh = lines.slice(head, lines.length - tail).map((html) => `<div>${html}</div>`);
    stale.insertNode(stale.createContextualFragment(fresh.join("")));
    this.painted = lines;
    this.paintFaults();
    this.copy.scrollTo(this.box.scrollLeft, this.box.scrollTop);
  }

  get cursorLine() {
    return this.box.value.slice(0, this.box.selectionStart).split("\n").length - 1;
  }

  /**
   * Where a line of the judged text is now, or -1.
   * @param {number} line
   */
  placeOf(line) {
    return line < this.judged.length ? follow(line, this.judged, this.box.value.split("\n")) : -1;
  }

  /** @param {number[]} marked The sign shows these lines where colour does not. */
  paintNumbers(marked) {
    const wanted = `${this.painted.length}: ${marked}`;
    if (wanted === this.numbered) return;
    this.numbered = wanted;
    const numbers = this.painted.map((_, line) => (marked.includes(line) ? `<b>▶${line + 1}</b>` : line + 1));
    this.copy.querySelector(".numbers").innerHTML = numbers.join("\n");
  }

  paintFaults() {
    for (const row of this.copy.querySelectorAll(".marked")) {
      row.classList.remove("marked");
      row.querySelector("aside")?.remove();
    }
    const faults = this.faults.map(({ line, said }) => ({ line: this.placeOf(line), said })).filter(({ line }) => line >= 0);
    for (const { line } of faults) this.rowAt(line)?.classList.add("marked");
    this.paintNumbers(faults.map(({ line }) => line));
    this.tell(faults.find(({ line }) => line === this.cursorLine) ?? faults[0]);
  }

  /**
   * Puts a fault's words beside its line where they cover no code, and otherwise under the box.
   * @param {Fault} [fault]
   */
  tell(fault) {
    const under = document.getElementById("fault-said");
    under.hidden = true;
    if (!fault) return;
    const [rowsCovered, leastWidth, gap] = [6, 220, 24];
    const row = this.rowAt(fault.line);
    const covered = Array.from(this.rows.children).slice(fault.line, fault.line + rowsCovered);
    const left = Math.max(...covered.map(widthOfText)) + gap;
    const width = this.box.clientWidth - this.copy.querySelector(".numbers").clientWidth - left - gap / 2;
    if (width >= leastWidth) {
      const words = row.appendChild(document.createElement("aside"));
      words.textContent = fault.said;
      Object.assign(words.style, { left: `${left}px`, maxWidth: `${width}px` });
      // The box cannot be scrolled to what lies below its last line.
      const room = Math.max(this.box.scrollHeight, this.box.clientHeight) - row.offsetTop;
      if (words.offsetHeight <= Math.min(room, rowsCovered * row.offsetHeight)) return;
      words.remove();
    }
    under.textContent = `▶${fault.line + 1}  ${fault.said}`;
    under.hidden = false;
  }

  /**
   * Marks the faults of a text, which may have been edited since.
   * @param {string} text
   * @param {Fault[]} faults
   */
  mark(text, faults) {
    const judged = text.split("\n");
    if (JSON.stringify([judged, faults]) === JSON.stringify([this.judged, this.faults])) return;
    this.judged = judged;
    this.faults = faults;
    this.paintFaults();
    // Someone who has gone on typing is not disturbed.
    if (text === this.box.value && faults.length > 0) this.scrollToLine(faults[0].line);
  }

  /** @param {number} line */
  rowAt(line) {
    return /** @type {HTMLElement | undefined} */ (this.rows.children[line]);
  }

  /** @param {number} line */
  scrollToLine(line) {
    const below = this.rowAt(line)?.offsetTop - this.box.scrollTop;
    const { clientHeight } = this.box;
    if (below < 0 || below > clientHeight / 2) this.box.scrollTop += below - clientHeight / 4;
  }

  // Not every browser follows the cursor after a script's edit.
  showCursor() {
    const { box } = this;
    const row = this.rowAt(this.cursorLine);
    box.scrollTop = Math.max(Math.min(box.scrollTop, row.offsetTop), row.offsetTop + 2 * row.offsetHeight - box.clientHeight);
    box.scrollLeft = 0;
  }

  /**
   * Puts the cursor at the end of a line of the judged text.
   * @param {number} judgedLine
   */
  goTo(judgedLine) {
    const place = this.placeOf(judgedLine);
    const line = place >= 0 ? place : judgedLine;
    const end = this.box.value.split("\n", line + 1).join("\n").length;
    this.box.setSelectionRange(end, end);
    this.box.focus();
    this.box.scrollLeft = 0;
    this.paintFaults();
    this.scrollToLine(line);
  }
}
