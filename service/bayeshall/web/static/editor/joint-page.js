// The page that builds a network from a pasted joint table.

import { api, Problem } from "../api.js";
import { counted } from "../counts.js";
import { byId, el, fill, notice } from "../dom.js";
import { Drafts } from "./drafts.js";
import { readJointTable, totalOf } from "./joint-table.js";
import { complaintAboutName, goToName, nameField } from "./network-name.js";
import { isBlank, isNearOne, rounded } from "./numbers.js";
import { markInvalid, redraw } from "./redraw.js";
import { Refusal } from "./wording.js";

const PREVIEW_ROWS = 8;
const MOST_IN_CHAIN_RULE = 8;

const [form, pasted, scaled, build] = ["joint", "pasted", "scaled", "build"].map(byId);
const drafts = new Drafts("from joint");
let table = null;
let order = [];

pasted.addEventListener("input", readPasted);
scaled.addEventListener("input", readPasted);
form.addEventListener("input", keepDraft);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!form.inert && isReady()) submit();
});
readPasted();
drafts.recover((work) => {
  [pasted.value, nameField.value, scaled.checked, order] = [work.text, work.name, work.scaled, work.order];
  readPasted();
  keepDraft();
});

function keepDraft() {
  fill(byId("message"));
  drafts.keep(
    isBlank(pasted.value) ? null : { text: pasted.value, name: nameField.value, scaled: scaled.checked, order },
  );
}

function readPasted() {
  let verdict = null;
  table = null;
  byId("scaling").hidden = true;
  try {
    if (!isBlank(pasted.value)) {
      table = summingToOne(readJointTable(pasted.value));
      const size = `${counted(table.variables.length, "variable")} and ${counted(table.rows.length, "row")}`;
      verdict = notice("success", `Read ${size}.`);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    verdict = notice("error", error.message);
  }
  markInvalid(pasted, verdict && !table);
  fill(byId("reading"), verdict);
  fill(byId("preview"), table && preview(table));
  if (table && (order.length !== table.variables.length || order.some((name) => !table.variables.includes(name)))) {
    order = table.variables;
  }
  drawOrder();
}

function summingToOne(read) {
  const total = totalOf(read);
  if (isNearOne(total)) return read;
  const canScale = total > 0 && total < Infinity;
  byId("scaling").hidden = !canScale;
  if (!canScale || !scaled.checked) throw new Refusal(`The last column sums to ${rounded(total, 7)}, not 1.`);
  return { ...read, rows: read.rows.map(({ states, p }) => ({ states, p: p / total })) };
}

function preview({ variables, rows }) {
  const line = (tag, texts, last) =>
    el(
      "tr",
      {},
      texts.map((text) => el(tag, {}, text)),
      el(tag, { class: "number" }, last),
    );
  return el(
    "table",
    {},
    rows.length > PREVIEW_ROWS &&
      el("caption", { class: "hint" }, `and ${counted(rows.length - PREVIEW_ROWS, "more row")}`),
    el("thead", {}, line("th", variables, "p")),
    el(
      "tbody",
      {},
      rows.slice(0, PREVIEW_ROWS).map(({ states, p }) => line("td", states, rounded(p, 6))),
    ),
  );
}

function drawOrder() {
  const shown = table ? order : [];
  byId("no-order").hidden = Boolean(table);
  const item = (name, place) =>
    el("li", {}, el("span", {}, name), mover(name, place, -1, "earlier", "↑"), mover(name, place, 1, "later", "↓"));
  redraw(byId("order"), "build", shown.map(item));
  const factor = (name, place) => el("span", {}, `p(${name}${place ? ` | ${order.slice(0, place).join(", ")}` : ""})`);
  fill(byId("chain-rule"), shown.length <= MOST_IN_CHAIN_RULE && shown.map(factor));
}

function mover(name, place, step, direction, arrow) {
  const atTheEnd = order[place + step] === undefined;
  const onclick = () => {
    if (atTheEnd) return;
    order = order.with(place, order[place + step]).with(place + step, name);
    drawOrder();
    keepDraft();
  };
  // Not `disabled`, which would drop the focus of someone who has just moved a variable to the end.
  const state = { "aria-label": `Move ${name} ${direction}`, "aria-disabled": atTheEnd };
  return el(
    "button",
    { type: "button", id: `${direction}-${table.variables.indexOf(name)}`, onclick, ...state },
    arrow,
  );
}

function isReady() {
  const complaint = table ? complaintAboutName(nameField.value.trim()) : "Step 1 needs a table that can be read.";
  if (!complaint) return true;
  fill(byId("message"), notice("error", complaint));
  if (table) goToName();
  else pasted.focus();
  return false;
}

async function submit() {
  setBusy(true);
  try {
    const { ref } = await api("POST", "/networks/from-joint", { body: { name: nameField.value.trim(), table, order } });
    drafts.keep(null);
    location.assign(`/networks/${ref}`);
    setBusy(false);
  } catch (problem) {
    setBusy(false);
    if (!(problem instanceof Problem)) throw problem;
    fill(byId("message"), notice("error", `Not built. ${problem.detail}`));
    if (problem.code === "conflict") goToName();
    else build.focus();
  }
}

function setBusy(busy) {
  form.inert = busy;
  build.setAttribute("aria-busy", busy);
}
