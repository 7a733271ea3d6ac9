// Unsaved work, kept in the browser for each user and network.
//
// Each visit writes under a key of its own, so two tabs never overwrite each other. A tab remembers its last
// key: its own draft comes back by itself, and another tab's is only offered. Signing out drops them all,
// since the computer may be shared; a session that merely ends drops none.

import { byId, el, fill, notice } from "../dom.js";

const PAUSE_MS = 300;
const usersPrefix = `bayeshall-draft ${document.querySelector('meta[name="user"]').content} `;
// An editor that is still open would write its draft again as it closes.
const signingOut = new BroadcastChannel(usersPrefix);
let onThisPage;

function storedKeys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    // Storage is switched off, which the first change will report.
    return [];
  }
}

/** Drops all the user's drafts, unless there are some and the user says no. Tells whether they are gone. */
export function dropDraftsToSignOut() {
  const keys = storedKeys(usersPrefix);
  const question = "You have unsaved work in the editor. Signing out removes it from this browser. Sign out anyway?";
  if ((keys.length || onThisPage?.hasWork) && !confirm(question)) return false;
  onThisPage?.keep(null);
  signingOut.postMessage(null);
  for (const key of keys) localStorage.removeItem(key);
  return true;
}

export class Drafts {
  #prefix;
  #key;
  #work = null;
  #timer;

  /** `subject` names what is being edited. */
  constructor(subject) {
    onThisPage = this;
    this.#prefix = `${usersPrefix}${subject} `;
    this.#key = this.#prefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
    addEventListener("beforeunload", (event) => this.#write() || event.preventDefault());
    document.addEventListener("visibilitychange", () => this.#write());
    signingOut.addEventListener("message", () => this.keep(null));
  }

  get hasWork() {
    return Boolean(this.#work);
  }

  /** `work` is anything that JSON can hold, or null when nothing is unsaved. */
  keep(work) {
    this.#work = work;
    clearTimeout(this.#timer);
    if (work) this.#timer = setTimeout(() => (byId("no-draft").hidden = this.#write()), PAUSE_MS);
    else this.#write();
  }

  /** Calls `restore(work)` with this tab's draft, or offers the newest of the others. */
  recover(restore) {
    const draft = this.#find();
    if (!draft) return;
    const discard = () => {
      localStorage.removeItem(draft.key);
      fill(byId("other-draft"));
    };
    const take = () => {
      restore(draft.work);
      discard();
      this.#write();
    };
    if (draft.own) return take();
    const time = new Date(draft.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const offer = notice(
      "info",
      `This browser holds unsaved work from another tab or visit (${time}).`,
      el("button", { type: "button", class: "small", onclick: take }, "Restore it"),
      el("button", { type: "button", class: "small", onclick: discard }, "Discard it"),
    );
    fill(byId("other-draft"), offer);
  }

  #find() {
    try {
      const keys = storedKeys(this.#prefix);
      const own = sessionStorage.getItem(this.#prefix);
      const drafts = keys.map((key) => ({ key, own: key === own, ...JSON.parse(localStorage.getItem(key)) }));
      return drafts.sort((one, other) => other.own - one.own || other.time - one.time)[0];
    } catch {
      return undefined;
    }
  }

  /** Whether it is now safe to leave the page. */
  #write() {
    try {
      if (!this.#work) localStorage.removeItem(this.#key);
      else {
        localStorage.setItem(this.#key, JSON.stringify({ time: Date.now(), work: this.#work }));
        sessionStorage.setItem(this.#prefix, this.#key);
      }
      return true;
    } catch {
      return !this.#work;
    }
  }
}
