// The page that builds a new network or edits a stored one.

import { Problem } from "../api.js";
import { byId, el, fill, notice } from "../dom.js";
import { mountCptPanel } from "./cpt-panel.js";
import { mountDock } from "./dock.js";
import { Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { nameField } from "./network-name.js";
import { EMPTY_NETWORK } from "./network.js";
import { mountNodeForm } from "./node-form.js";
import { mountNodeList } from "./node-list.js";
import { read, Saver } from "./saving.js";
import { mountSketch } from "./sketch.js";

const { ref, mayEdit, mostEntries } = byId("main").dataset;

try {
  const { network, base } = ref ? await read(ref) : { network: EMPTY_NETWORK, base: null };
  const wanted = new URLSearchParams(location.search).get("node");
  const selected = network.nodes.find(({ name }) => name === wanted)?.id;
  start(new Editor({ network, base: mayEdit === undefined ? null : base, selected }, Number(mostEntries)));
} catch (problem) {
  if (!(problem instanceof Problem)) throw problem;
  const again = el("button", { class: "small", onclick: () => location.reload() }, "Try again");
  fill(byId("opening"), notice("error", `The network could not be opened. ${problem.detail}`, again));
}

function start(editor) {
  const drafts = new Drafts(ref || "new");
  const saver = new Saver(editor, (saved) => {
    drafts.keep(null);
    // The Back button would otherwise return to this page as it was left, in the middle of saving.
    addEventListener("pageshow", () => location.reload());
    location.assign(`/networks/${saved}`);
  });
  byId("opening").hidden = true;
  byId("workspace").hidden = false;
  for (const mount of [mountAbout, mountSketch, mountNodeList, mountNodeForm, mountCptPanel]) mount(editor);
  mountDock(editor, () => saver.save());
  editor.show(editor.work);
  editor.on("change", () => drafts.keep(editor.isChanged ? editor.work : null));
  drafts.recover((work) => restore(editor, saver, work));
}

function restore(editor, saver, work) {
  const { base } = editor.opened;
  editor.change(work);
  if (work.base && base && work.base.etag !== base.etag) return saver.offerWaysOut(base.version);
  const discard = () => editor.apply(() => ({ ...editor.opened, note: "Discarded the unsaved work." }));
  editor.tell("info", "Your unsaved work is back.", el("button", { class: "small", onclick: discard }, "Discard it"));
}

function mountAbout(editor) {
  const description = byId("description");
  const type = (field, text) => editor.change({ network: { ...editor.network, [field]: text } }, `network-${field}`);
  nameField.addEventListener("input", () => type("name", nameField.value.trim()));
  description.addEventListener("input", () => type("description", description.value));
  editor.on("change", (typing) => {
    if (typing) return;
    nameField.value = editor.network.name;
    nameField.readOnly = Boolean(editor.work.base);
    description.value = editor.network.description;
  });
}
