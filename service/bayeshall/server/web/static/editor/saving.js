// Reading a network from the API and saving it there. A refusal leaves the work as it is.

import { Problem, send } from "../api.js";
import { byId, el, smallButton } from "../dom.js";
import { faultsIn } from "./faults.js";
import { complaintAboutName, goToName } from "./network-name.js";
import { fingerprintOf, fromDocument, toDocument } from "./network.js";
import { drawable } from "./places.js";
import { quoted } from "./wording.js";

/** The latest version or, given an earlier `version`, work that saving puts on top of the latest. */
export async function read(ref, version) {
  const { network, base } = await latest(ref);
  if (!version || version === base.version) return { network: await readied(network), base, older: null };
  const earlier = await send("GET", `/api/v1/networks/${ref}?version=${version}`);
  return { network: await readied(fromDocument(earlier.data)), base, older: version };
}

/** The rows' verdicts are remembered, so they are worked out while the server lays the graph out. */
function readied(network) {
  const laidOut = drawable(network);
  faultsIn(network);
  return laidOut;
}

async function latest(ref, signal) {
  const { data, headers } = await send("GET", `/api/v1/networks/${ref}`, { signal });
  const network = fromDocument(data);
  const base = { ref, etag: headers.get("ETag"), version: data.version, fingerprint: fingerprintOf(network) };
  return { network, base };
}

/** Whether the server may have done what it was asked, though no reply says so. */
export const isUnanswered = ({ status }) => status === 0 || status >= 500;

export const ownRef = (name) => `${document.querySelector('meta[name="user"]').content}/${name}`;

/** Whether `stored`, a base, holds nothing that `work` has not seen: it is where the work began, or its own save. */
export const isKnownTo = (work, stored) => [work.base?.fingerprint, ...work.unanswered].includes(stored.fingerprint);

export class Saver {
  #busy = false;
  #waiting = new AbortController();

  /**
   * `onSending()` is called as the work leaves, and `onSaved(ref)` once the server holds it. Each of `looseEnds`
   * gives null, or `{ text, add, drop }` for something that the user began and saving would leave out.
   */
  constructor(editor, { looseEnds, onSending, onSaved }) {
    Object.assign(this, { editor, looseEnds, onSending, onSaved });
  }

  async save() {
    if (this.#busy || !this.#isReady()) return;
    const { editor } = this;
    const { network, base, unanswered } = editor.work;
    const fingerprint = fingerprintOf(network);
    const isUnchanged = fingerprint === base?.fingerprint && base.etag === editor.opened.base?.etag;
    if (isUnchanged && !unanswered.length) return this.onSaved(base.ref);
    editor.hush();
    this.#setBusy(true);
    // Noted beforehand, since the page may be closed before the reply comes.
    unanswered.push(fingerprint);
    this.onSending();
    const { signal } = (this.#waiting = new AbortController());
    try {
      const ref = await store(editor.work, fingerprint, signal);
      byId("cancel-save").hidden = true;
      this.onSaved(ref);
    } catch (problem) {
      this.#setBusy(false);
      if (!(problem instanceof Problem)) throw problem;
      if (!isUnanswered(problem)) unanswered.pop();
      this.onSending();
      if (signal.aborted) problem.detail = "You cancelled the wait for the server.";
      this.#explain(problem);
    }
  }

  /** Stops waiting. The server may have the work already, so this is like any other lost reply. */
  cancel() {
    this.#waiting.abort();
  }

  /** Says that the network is now at version `newer`, and what can be done about it. */
  offerWaysOut(newer) {
    const { ref } = this.editor.work.base;
    const startAgain = () =>
      read(ref).then(
        (work) => {
          this.editor.opened = { ...this.editor.opened, ...work };
          this.editor.apply(() => ({ ...work, note: `You are now editing version ${work.base.version}.` }));
        },
        (problem) => this.editor.tell("error", problem.message),
      );
    this.editor.tell(
      "warning",
      `Version ${newer} was saved from somewhere else after you began, and will not be overwritten.`,
      " Your work is still here.",
      el(
        "div",
        { class: "choices" },
        this.#copyButton(),
        el("a", { class: "button small", href: `/networks/${ref}`, target: "_blank" }, `Look at version ${newer}`),
        smallButton(`Drop mine and edit version ${newer}`, startAgain),
      ),
    );
  }

  #isReady() {
    const { editor } = this;
    if (this.looseEnds.some((find) => this.#askAbout(find()))) return false;
    const [fault] = editor.faults.values();
    const complaint = complaintAboutName(editor.network.name);
    if (!editor.node) {
      editor.tell("error", "A network needs at least one node.");
      byId("new-node").focus();
    } else if (fault) editor.goTo(fault);
    else if (complaint) {
      editor.tell("error", complaint);
      goToName();
    }
    return editor.node && !fault && !complaint;
  }

  #askAbout(looseEnd) {
    if (!looseEnd) return false;
    const without = () => {
      looseEnd.drop();
      this.save();
    };
    const add = smallButton("Add it", looseEnd.add, "primary");
    const leaveOut = smallButton("Save without it", without);
    this.editor.tell("warning", `Not saved yet. ${looseEnd.text}`, add, leaveOut);
    add.focus();
    return true;
  }

  // What was typed during a save would be lost on leaving for the workbench.
  #setBusy(busy) {
    byId("save").focus();
    this.#busy = byId("workspace").inert = byId("page-tools").inert = busy;
    byId("cancel-save").hidden = !busy;
    byId("save").setAttribute("aria-busy", busy);
  }

  #explain(problem) {
    const { editor } = this;
    if (isUnanswered(problem)) {
      const text = `It may or may not have been saved. ${problem.detail}`;
      return editor.tell("warning", text, " Your work is still here, and saving again will not save it twice.");
    }
    const text = `Not saved. ${problem.detail}`;
    const node = editor.network.nodes.find(({ name }) => name === problem.node);
    if (problem.code === "stale_version") return this.offerWaysOut(problem.latest_version);
    if (node) return editor.goTo({ text, node: node.id, row: problem.row ?? 0, column: 0 });
    const outOfReach = editor.work.base && ["not_found", "forbidden"].includes(problem.code);
    editor.tell("error", `${text} Your work is still here.`, outOfReach && this.#copyButton());
    if (problem.code === "conflict") goToName();
  }

  #copyButton() {
    const name = `${this.editor.network.name.slice(0, 95)}-copy`;
    const onclick = () => {
      this.editor.change({ network: { ...this.editor.network, name }, base: null, older: null });
      this.save();
    };
    return smallButton(`Save mine as ${quoted(name)}`, onclick, "primary");
  }
}

/** Gives the ref under which the network is now stored. */
async function store(work, fingerprint, signal) {
  const { network, base } = work;
  const body = toDocument(network);
  const ref = base?.ref ?? ownRef(network.name);
  const replace = ({ etag }) => send("PUT", `/api/v1/networks/${ref}`, { body, signal, headers: { "If-Match": etag } });
  try {
    await (base ? replace(base) : send("POST", "/api/v1/networks", { body, signal }));
  } catch (problem) {
    if (!["stale_version", "conflict"].includes(problem.code)) throw problem;
    // When the reply to a save is lost, the next try finds its own work in the way.
    const inTheWay = (await latest(ref, signal)).base;
    if (!isKnownTo(work, inTheWay)) throw problem;
    if (inTheWay.fingerprint !== fingerprint) await replace(inTheWay);
  }
  return ref;
}
