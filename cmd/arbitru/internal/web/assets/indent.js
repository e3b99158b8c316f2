// Works out what a key does to the indentation. It changes nothing itself.

/**
 * @typedef {{text: string, start: number, end: number}} Selected A text with its selection.
 * @typedef {{from: number, to: number, insert: string, start?: number, end?: number}} Edit
 *   Without start and end, the cursor comes after what is inserted.
 */

const width = 4;

/** @type {(text: string, at: number) => number} */
const lineStart = (text, at) => (at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1);

/** @type {(text: string, at: number) => string} */
const lineUpTo = (text, at) => text.slice(lineStart(text, at), at);

/** @type {(line: string) => string} */
const indentOf = (line) => line.match(/^[ \t]*/)[0];

/**
 * A text that is indented with tabs goes on with them, since Python refuses a mixture.
 * @type {(text: string) => string}
 */
const unitOf = (text) => (/^\t/m.test(text) ? "\t" : " ".repeat(width));

/** @type {(line: string) => string} */
const outdented = (line) => line.replace(/^(\t| {1,4})/, "");

/**
 * @param {Selected} selected
 * @param {(line: string) => string} change
 * @returns {Edit}
 */
function eachLine({ text, start, end }, change) {
  const from = lineStart(text, start);
  // A selection that ends at the start of a line has nothing of that line.
  const last = end > start && text[end - 1] === "\n" ? end - 1 : end;
  const to = `${text}\n`.indexOf("\n", last);
  const before = text.slice(from, to).split("\n");
  const after = before.map(change);
  const insert = after.join("\n");
  const movedStart = start === from ? from : Math.max(from, start + after[0].length - before[0].length);
  return { from, to, insert, start: movedStart, end: Math.max(movedStart, end + insert.length - (to - from)) };
}

/**
 * Tab moves the selected lines, or else goes to the next stop.
 * @param {Selected} selected
 * @returns {Edit}
 */
export function indent(selected) {
  const { text, start, end } = selected;
  const unit = unitOf(text);
  if (start !== end) return eachLine(selected, (line) => line && unit + line);
  return { from: start, to: end, insert: unit.slice(lineUpTo(text, start).length % unit.length) };
}

/** @type {(selected: Selected) => Edit} */
export const outdent = (selected) => eachLine(selected, outdented);

const opensBlock = new Map([["python", /[:([{]$/], ["pascal", /\b(begin|repeat|record)$/i]]);
const endsPythonBlock = /^\s*(return|break|continue|pass|raise)\b/;

/**
 * Enter keeps the line's indentation, with a level more where a block opens.
 * @param {Selected} selected
 * @param {string} code The text without its comments and strings.
 * @param {string} family
 * @returns {Edit}
 */
export function newLine({ text, start, end }, code, family) {
  const kept = indentOf(lineUpTo(text, start));
  const line = lineUpTo(code, start).trimEnd();
  const edit = { from: start, to: end, insert: `\n${kept}` };
  if ((opensBlock.get(family) ?? /\{$/).test(line)) {
    edit.insert += unitOf(text);
    if (!line.endsWith("{") || code[end] !== "}") return edit;
    const inside = start + edit.insert.length;
    return { ...edit, insert: `${edit.insert}\n${kept}`, start: inside, end: inside };
  }
  const isAtEnd = /^[ \t]*(\n|$)/.test(text.slice(end));
  if (family === "python" && isAtEnd && endsPythonBlock.test(line)) edit.insert = `\n${outdented(kept)}`;
  return edit;
}

/**
 * A brace that starts a line goes under the start of the line that opened it.
 * @param {Selected} selected
 * @param {string} code The text without its comments and strings.
 * @returns {Edit | null}
 */
export function closeBrace({ text, start, end }, code) {
  if (lineUpTo(text, start).trim()) return null;
  for (let at = start - 1, depth = 1; at >= 0; at--) {
    if (code[at] === "}") depth++;
    if (code[at] === "{") depth--;
    if (depth === 0) return { from: lineStart(text, start), to: end, insert: `${indentOf(lineUpTo(text, at))}}` };
  }
  return null;
}

/**
 * Backspace in a line's leading spaces goes to the stop before.
 * @param {Selected} selected
 * @returns {Edit | null}
 */
export function backToStop({ text, start, end }) {
  const before = lineUpTo(text, start);
  if (start !== end || !/^ +$/.test(before)) return null;
  return { from: start - (before.length % width || width), to: end, insert: "" };
}
