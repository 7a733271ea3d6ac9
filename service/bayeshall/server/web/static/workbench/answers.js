// The query box, and the answer to whatever was asked last.

import { api } from "../api.js";
import { byId, el, fill, notice, onSubmit, smallButton } from "../dom.js";
import { examples } from "./examples.js";
import { relativesOf, trailsBetween } from "./highlights.js";
import { latestOnly } from "./latest.js";
import { ask, fetchPart, matchName, versionNumber } from "./network.js";
import { bringIntoView, estimateButton, failure, heading, loading, receipt, shown } from "./panel.js";
import { explained } from "./query-form.js";

const ROUNDED = {
  status: 422,
  detail: "A browser cannot hold a number past 2^53. Use a smaller one, or the API.",
};

// The kinds whose results the graph can show.
const COLOURED = ["relations", "independence", "separator"];

// Of a question once it is escaped. Proxies commonly refuse an address of over 8 KiB.
const LONGEST_IN_AN_ADDRESS = 4000;

/** Gives `answer(query, title, text)`, which asks and shows. The `text` is its notation, if that is known. */
export function answers({ network, view, graph, highlight }) {
  const run = latestOnly();
  const box = byId("question").elements.text;

  // The part of the view that #answer stands for.
  const inView = () => JSON.stringify([view.question, view.answered]);
  let onShow;

  /** `read` gives a question: { query }, or { mistake, position }. `text` stands for it in the address. */
  function start(read, title, text) {
    const question = new URLSearchParams({ text }).toString().length <= LONGEST_IN_AN_ADDRESS ? text : "";
    view.change({ mode: "queries", question, answered: null });
    box.ariaInvalid = false;
    const retry = () => start(read, title, text);
    load(() => work(read, retry), title, retry);
    scrollToAnswer();
  }

  function load(outcomeOf, title, retry) {
    onShow = inView();
    highlight("queries", null);
    fill(byId("answer"), loading("Working it out…"));
    run(outcomeOf, (outcome) => show(outcome, title, retry));
  }

  async function work(read, retry) {
    const question = await read();
    if (question.mistake) return question;
    const { query } = question;
    if (Object.values(query).some((value) => Number.isInteger(value) && !Number.isSafeInteger(value))) return ROUNDED;
    return presented(query, await ask(query, { brief: !COLOURED.includes(query.kind) }), retry);
  }

  async function presented(query, reply, retry) {
    // A query written as JSON may name another version, whose nodes are not those on the graph.
    const isDrawn = reply.result && (query.version ?? versionNumber) === versionNumber;
    const colour = isDrawn && colouring(query, reply.result);
    const offer = isDrawn ? observeButton(query) : estimateButton(reply);
    return { id: reply.id, colour, parts: [await shown(reply, retry, colour), offer, receipt(reply)] };
  }

  function show(outcome, title, retry) {
    if (outcome.mistake) return pointAt(outcome);
    if (outcome.id) view.change({ answered: { id: outcome.id, title, version: versionNumber } });
    onShow = inView();
    if (outcome.colour) outcome.colour(null);
    fill(byId("answer"), outcome.parts ?? failure(outcome, retry));
    const isSaid = byId("answer").querySelector(".heading")?.textContent.startsWith(title);
    if (title && !isSaid) byId("answer").prepend(el("h2", { class: "eyebrow" }, title));
    scrollToAnswer();
  }

  function scrollToAnswer() {
    // A phone's keyboard would cover it.
    if (matchMedia("(pointer: coarse)").matches) box.blur();
    byId("answer").scrollIntoView({ block: "start" });
  }

  /**
   * Shows what the address holds, and asks nothing: the log must say only what its owner chose to ask. After a reload
   * or the back button, the answer comes from its record. A question from someone else's link waits in the box.
   */
  function restore() {
    if (onShow === inView()) return;
    const { question, answered } = view;
    const isCurrent = answered?.version === versionNumber;
    box.value = isCurrent && answered.title && question.startsWith("{") ? "" : question;
    box.ariaInvalid = false;
    const retry = () => askText(question);
    if (isCurrent) return load(() => recorded(answered.id, retry), answered.title, retry);
    onShow = inView();
    run();
    highlight("queries", null);
    fill(byId("answer"), question ? waiting(question) : examples(network, askText));
    if (question) bringIntoView(byId("answer"));
  }

  async function recorded(id, retry) {
    try {
      const { request, result, status, hash, elapsed_ms } = await api("GET", `/audit/${id}`);
      return presented(request, { ...(status === "ok" ? { result, elapsed_ms } : result), id, hash }, retry);
    } catch {
      // Someone else may have signed in since.
      return { parts: view.question ? waiting(view.question) : examples(network, askText) };
    }
  }

  const waiting = (text) => [
    heading("The question in this link"),
    el("p", { class: "formula mono" }, text),
    el("div", {}, smallButton("Answer it", () => askText(text), "primary")),
    el("p", { class: "hint" }, "It goes in your history only if you ask it."),
  ];

  /** For an answer that the graph can show: a function that does so, given the place of a chosen trail. */
  function colouring(query, result) {
    if (!COLOURED.includes(query.kind) || (query.kind === "separator" && !result.separator)) return null;
    if (query.kind === "relations")
      return () => highlight("queries", relativesOf(network, network.byName.get(result.node), result));
    const given = result.separator ?? [...(query.given ?? []), ...Object.keys(query.context ?? {})];
    const sides = Object.entries({ x: query.x, y: query.y, z: given });
    const sets = new Map(
      sides.flatMap(([set, names]) => names.map((name) => [network.find(name), set])).filter(([node]) => node),
    );
    return (chosen) => {
      const trails = trailsBetween(network, sets, result, chosen);
      highlight("queries", { ...trails, plain: true });
      graph.frame([...trails.marks.keys()]);
    };
  }

  function observeButton(query) {
    // The graph has no interventions or likelihoods, so its bars would answer another question.
    if (Object.keys({ ...query.do, ...query.likelihood }).length) return null;
    const findings = Object.entries(query.evidence ?? {}).map(([name, state]) => {
      const node = network.find(name);
      return [node, node && matchName(node.states, String(state))];
    });
    if (!findings.length || !findings.every(([, state]) => state)) return null;
    const observe = () => view.change({ mode: "beliefs", evidence: new Map(findings) });
    return el("div", {}, smallButton("Observe this evidence on the graph", observe));
  }

  /** The server counts characters, and a string here counts UTF-16 units. */
  function pointAt({ mistake, position, text }) {
    const characters = [...text];
    const [before, after] = [characters.slice(0, position).join(""), characters.slice(position + 1).join("")];
    const pointer = el("p", { class: "pointer mono" }, before, el("mark", {}, characters[position] ?? " "), after);
    fill(byId("answer"), notice("error", mistake, pointer), examples(network, askText));
    box.ariaInvalid = true;
    if (box.value !== text) return;
    box.focus();
    box.setSelectionRange(before.length, before.length);
  }

  function askText(text) {
    box.value = text;
    async function read() {
      const question = await fetchPart("notation", { text });
      return { ...question, text, query: explained(question.query ?? {}) };
    }
    start(read, null, text);
  }

  function answer(query, title, text) {
    if (text) box.value = text;
    start(async () => ({ query }), title, text ?? JSON.stringify(query));
  }

  onSubmit(byId("question"), () => askText(box.value));
  document.addEventListener("estimate", ({ detail }) => answer(detail, "Estimate by sampling"));
  addEventListener("popstate", restore);
  restore();
  return answer;
}
