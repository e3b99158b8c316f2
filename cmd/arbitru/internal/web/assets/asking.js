// How a problem's page talks to the server, and says what went wrong on the way.

/** @type {(id: string, page?: Document) => HTMLElement} */
export const byId = (id, page = document) => page.getElementById(id);

export const form = /** @type {HTMLFormElement} */ (byId("send"));

/** @type {(name: string) => HTMLInputElement} */
export const field = (name) => form.querySelector(`[name=${name}]`);

// The form's own "action" is one of its buttons.
export const problemAddress = form.getAttribute("action").split("#")[0];
export const draftAddress = problemAddress.replace("?", "/draft?");

/** The message of a Trouble is the name of the page's paragraph that tells of it. */
export class Trouble extends Error {}

/**
 * Shows the paragraph on one trouble, or none.
 * @param {string} name
 * @param {string} [reason] The server's words.
 */
export function showTrouble(name, reason = "") {
  for (const paragraph of byId("troubles").querySelectorAll("p")) paragraph.hidden = paragraph.dataset.trouble !== name;
  const words = byId("troubles").querySelector("span");
  if (words.textContent !== reason) words.textContent = reason;
}

/** @typedef {{response: Response, text: string, page: Document}} Reply */

/**
 * @param {string} address
 * @param {string} part What is wanted of the page.
 * @param {{body?: FormData, seconds?: number}} [options] With 0 seconds, it waits for as long as the browser does.
 * @returns {Promise<Reply>}
 */
export async function ask(address, part, { body, seconds = 20 } = {}) {
  const patience = new AbortController();
  const timer = seconds && setTimeout(() => patience.abort(), seconds * 1000);
  let response;
  let text;
  try {
    response = await fetch(address, { method: body ? "POST" : "GET", body, headers: { "X-Part": part }, signal: patience.signal });
    text = await response.text();
  } catch {
    throw new Trouble("offline");
  } finally {
    clearTimeout(timer);
  }
  if (new URL(response.url).pathname === "/signin") throw new Trouble("signed-out");
  const page = new DOMParser().parseFromString(text, "text/html");
  // A failure that is not in our own words comes from a proxy whose server is down.
  if (!response.ok && !refusalIn(page)) throw new Trouble("offline");
  return { response, text, page };
}

/**
 * Gives the server's reason, if a page has one. A test in class has a page of its own for what it closes.
 * @param {Document} page
 * @returns {string | undefined}
 */
export function refusalIn(page) {
  const said = page.querySelector("main .fault[role=alert], #doors .fault") ?? page.querySelector("#doors p");
  return said?.textContent;
}

/**
 * Asks who is signed in now. A new session of the page's owner lets its forms work again.
 * Anyone else is shown nothing of the page.
 * @returns {Promise<string | undefined>} The draft's revision.
 */
export async function checkSession() {
  const { response, text } = await ask(draftAddress, "state");
  if (!response.ok) return undefined;
  const state = JSON.parse(text);
  const isOwner = state.owner === byId("desk").dataset.owner;
  byId("desk").hidden = !isOwner;
  byId("someone-else").hidden = isOwner;
  if (!isOwner) throw new Trouble("signed-out");
  for (const proof of document.getElementsByName("proof")) proof.setAttribute("value", state.proof);
  return state.revision;
}

/**
 * Gives some of the form's fields, with the proof that every form needs.
 * @param {string[]} names
 * @returns {FormData}
 */
export function fields(...names) {
  const body = new FormData();
  for (const [name, value] of new FormData(form)) {
    if (name === "proof" || names.includes(name)) body.append(name, value);
  }
  return body;
}

/**
 * Posts, and does so again if the only fault was a proof from before the pupil signed in anew.
 * @param {string} address
 * @param {string} part
 * @param {{body: FormData, seconds?: number}} options
 * @returns {Promise<Reply>}
 */
export async function post(address, part, options) {
  const reply = await ask(address, part, options);
  if (reply.response.status !== 403) return reply;
  await checkSession();
  if (options.body.get("proof") === field("proof").value) return reply;
  options.body.set("proof", field("proof").value);
  return ask(address, part, options);
}

const copied = new Map();

/**
 * Gives a part of this page what it holds in another. One that has not changed is left as the pupil has it.
 * @param {string} id
 * @param {Document} page
 */
export function copyPart(id, page) {
  const html = byId(id, page)?.innerHTML;
  if (html === undefined || html === (copied.get(id) ?? byId(id).innerHTML)) return;
  copied.set(id, html);
  byId(id).innerHTML = html;
}

/**
 * Shows why the server refused what was pressed, or with no page takes that away.
 * @param {Document} [page]
 */
export function showRefusal(page) {
  byId("refusal").replaceChildren();
  if (!page) return;
  const said = Object.assign(document.createElement("p"), { className: "fault", textContent: refusalIn(page) });
  byId("refusal").append(said);
  said.scrollIntoView({ block: "nearest" });
}
