// Colours a source by the rules that the server uses for a submission's page.

/**
 * @typedef {{keywords: string, types: string, ignoreCase: boolean, directive: string, comment: string, literal: string}} Rules
 * @typedef {{text: string, kind: string}} Token A kind is the class that colours it, or "".
 */

// This bounds the time that one key can take.
const mostColoured = 64 << 10;
const matchesNothing = "\\b\\B";

/**
 * Makes a function that cuts a text into tokens which, joined, are exactly that text.
 * @param {Rules | undefined} rules
 * @returns {(text: string) => Token[]}
 */
export function lexerFor(rules) {
  if (!rules) return (text) => [{ text, kind: "" }];
  const patterns = [rules.directive || matchesNothing, rules.comment, rules.literal, "\\d(?:\\w|[.'](?=\\d))*", "\\w+"];
  const kinds = ["hl-p", "hl-c", "hl-s", "hl-n"];
  const scanner = new RegExp(patterns.map((pattern) => `(${pattern})`).join("|"), "g");
  const words = new Map();
  for (const word of rules.keywords.split(" ")) words.set(word, "hl-k");
  for (const word of rules.types.split(" ")) words.set(word, "hl-t");
  return (text) => {
    const tokens = [];
    let done = 0;
    for (const match of text.slice(0, mostColoured).matchAll(scanner)) {
      const [found, ...groups] = match;
      const kind = kinds[groups.indexOf(found)] ?? words.get(rules.ignoreCase ? found.toLowerCase() : found);
      if (!kind) continue;
      tokens.push({ text: text.slice(done, match.index), kind: "" }, { text: found, kind });
      done = match.index + found.length;
    }
    tokens.push({ text: text.slice(done), kind: "" });
    return tokens;
  };
}

/** @type {(text: string) => string} */
export const escaped = (text) => text.replace(/&/g, "&amp;").replace(/</g, "&lt;");

/**
 * Gives the HTML of each line. Whatever the source holds stays text.
 * @param {Token[]} tokens
 * @returns {string[]}
 */
export function colouredLines(tokens) {
  const pieces = tokens.map(({ text, kind }) => {
    const safe = escaped(text);
    return kind ? safe.replace(/[^\n]+/g, `<span class="${kind}">$&</span>`) : safe;
  });
  return pieces.join("").split("\n");
}

/**
 * Gives the text with spaces in place of its comments, and quotes in place of its strings. Every place stays.
 * @param {Token[]} tokens
 * @returns {string}
 */
export function bareCode(tokens) {
  const fillers = new Map([["hl-c", " "], ["hl-s", '"']]);
  return tokens.map(({ text, kind }) => (fillers.has(kind) ? text.replace(/[^\n]/g, fillers.get(kind)) : text)).join("");
}
