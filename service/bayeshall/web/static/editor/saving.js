// Reading a network from the API and saving it there. A refusal leaves the work as it is.

import { Problem, send } from "../api.js";
import { byId, el } from "../dom.js";
import { complaintAboutName, goToName } from "./network-name.js";
import { areAlike, fromDocument, toDocument } from "./network.js";
import { quoted } from "./wording.js";

export async function read(ref) {
  const { data, headers } = await send("GET", `/api/v1/networks/${ref}`);
  return { network: fromDocument(data), base: { ref, etag: headers.get("ETag"), version: data.version } };
}

export class Saver {
  #busy = false;

  /** `onSaved(ref)` is called once the server holds the work. */
  constructor(editor, onSaved) {
    Object.assign(this, { editor, onSaved });
  }

  async save() {
    if (this.#busy || !this.#isReady()) return;
    const { editor } = this;
    const { network, base } = editor.work;
    if (base && areAlike(network, editor.opened.network) && base.etag === editor.opened.base.etag) {
      return this.onSaved(base.ref);
    }
    editor.hush();
    this.#setBusy(true);
    try {
      this.onSaved(await store(network, base));
    } catch (problem) {
      this.#setBusy(false);
      if (!(problem instanceof Problem)) throw problem;
      this.#explain(problem);
    }
  }

  /** Says that the network is now at version `latest`, and what can be done about it. */
  offerWaysOut(latest) {
    const { ref } = this.editor.work.base;
    const startAgain = () =>
      read(ref).then(
        (work) => {
          this.editor.opened = work;
          this.editor.apply(() => ({ ...work, note: `You are now editing version ${work.base.version}.` }));
        },
        (problem) => this.editor.tell("error", problem.message),
      );
    this.editor.tell(
      "warning",
      `Version ${latest} was saved from somewhere else after you began, and will not be overwritten.`,
      " Your work is still here.",
      el(
        "div",
        { class: "choices" },
        this.#copyButton(),
        el("a", { class: "button small", href: `/networks/${ref}`, target: "_blank" }, `Look at version ${latest}`),
        el("button", { class: "small", onclick: startAgain }, `Drop mine and edit version ${latest}`),
      ),
    );
  }

  #isReady() {
    const { editor } = this;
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

  // What was typed during a save would be lost on leaving for the workbench.
  #setBusy(busy) {
    byId("save").focus();
    this.#busy = byId("workspace").inert = busy;
    byId("save").setAttribute("aria-busy", busy);
  }

  #explain(problem) {
    const { editor } = this;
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
      this.editor.change({ network: { ...this.editor.network, name }, base: null });
      this.save();
    };
    return el("button", { class: "small primary", onclick }, `Save mine as ${quoted(name)}`);
  }
}

/** Gives the ref under which the network is now stored. */
async function store(network, base) {
  const body = toDocument(network);
  const ref = base?.ref ?? `${document.querySelector('meta[name="user"]').content}/${network.name}`;
  try {
    if (base) await send("PUT", `/api/v1/networks/${ref}`, { body, headers: { "If-Match": base.etag } });
    else await send("POST", "/api/v1/networks", { body });
  } catch (problem) {
    // When the reply to a save is lost, the next try finds its own work in the way.
    const inTheWay = ["stale_version", "conflict"].includes(problem.code) && (await read(ref).catch(() => null));
    if (!inTheWay || !areAlike(inTheWay.network, network)) throw problem;
  }
  return ref;
}
