// The bar that stays in view: messages, undo, what is left to mend, and Save.

import { counted } from "../counts.js";
import { byId, el, fill, notice } from "../dom.js";
import { redraw } from "./redraw.js";

const GAP = 12;

export function mountDock(editor, save) {
  const dock = byId("dock");
  const nextFault = el("button", { class: "small danger", onclick: goToNextFault });
  byId("undo").addEventListener("click", () => editor.undo());
  byId("redo").addEventListener("click", () => editor.redo());
  byId("save").addEventListener("click", save);
  // The browser takes a field behind the bar to be in view.
  byId("workspace").addEventListener("focusin", ({ target }) => {
    const covered = target.getBoundingClientRect().bottom + GAP - dock.getBoundingClientRect().top;
    if (covered > 0 && target.matches(":focus-visible")) scrollBy(0, covered);
  });

  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const key = event.key.toLowerCase();
    const hasOwnUndo = event.target.matches("#new-node, #find-node") && event.target.value;
    if (key === "s") save();
    else if (hasOwnUndo) return;
    else if (key === "y" || (key === "z" && event.shiftKey)) editor.redo();
    else if (key === "z") editor.undo();
    else return;
    event.preventDefault();
  });

  editor.on("message", (message) => {
    const undo = message?.undoable && el("button", { class: "small", onclick: () => editor.undo() }, "Undo this");
    const close = el("button", { class: "close", "aria-label": "Dismiss", onclick: () => editor.hush() }, "×");
    redraw(byId("message"), "save", message && notice(message.kind, message.parts, undo, close));
  });

  editor.on("change", () => {
    byId("undo").disabled = !editor.canUndo;
    byId("redo").disabled = !editor.canRedo;
    byId("save").textContent = editor.work.base || !editor.opened.network.name ? "Save" : "Save as a copy";
    nextFault.textContent = `✕ ${counted(editor.faults.size, "node")} to mend`;
    if (!editor.faults.size) fill(byId("standing"), standing());
    else if (!nextFault.isConnected) fill(byId("standing"), nextFault);
  });

  function standing() {
    const bare = editor.network.nodes.filter((node) => !node.rows).length;
    return [editor.isChanged && "Not saved yet", bare > 0 && `${counted(bare, "node")} without a CPT`]
      .filter(Boolean)
      .join(" · ");
  }

  function goToNextFault() {
    editor.goTo(editor.faults.get(editor.node.id) ?? editor.faults.values().next().value);
  }

  dock.hidden = false;
}
