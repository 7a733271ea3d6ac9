// Questions in the lectures' notation: examples of them, and what they keep of a result.

import { el } from "../dom.js";
import { matchName } from "./network.js";
import { heading } from "./panel.js";

const spelt = (name) => (/^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u.test(name) ? name : `"${name.replace(/["\\]/g, "\\$&")}"`);

/** About a collider, if the network has one. */
export function examples(network, onPick) {
  const { nodes } = network;
  const child = nodes.find((node) => node.parents.length > 1) ?? nodes.find((node) => node.parents.length) ?? nodes[0];
  const [first, second] = child.parents.map((node) => spelt(node.name));
  const [name, finding] = [spelt(child.name), `${spelt(child.name)}=${spelt(child.states.at(-1))}`];
  const numeric = first
    ? [`P(${first} | ${finding})`, `P(${finding})`, `MAP(${[first, second].filter(Boolean).join(", ")} | ${finding})`]
    : [`P(${name})`];
  const texts = [
    ...(network.withoutCpt.length ? [] : numeric),
    ...(first ? [second ? `${first} ⊥ ${second} | ${name}` : `${first} ⊥ ${name}`] : []),
  ];
  const chips = texts.map((text) => el("button", { type: "button", class: "chip", onclick: () => onPick(text) }, text));
  return [
    heading("Ask as the lectures write"),
    el("div", { class: "chip-row" }, chips),
    el(
      "p",
      { class: "hint" },
      "_|_ stands for ⊥, and do(A=a) after the bar intervenes. Put quotes around a name with spaces or signs.",
    ),
  ];
}

/**
 * P(A=a | B=b) and P(A | B) are asked as a marginal. This keeps the rows of `only`, and makes each conditional on the
 * variables of `given`, which come first. It gives a problem for a state that does not exist.
 */
export function narrowed({ query, only = {}, given = [] }, result) {
  const wanted = new Map(Object.entries(only));
  if (!wanted.size && !given.length) return result;
  const groups = Map.groupBy(result.rows, (row) => JSON.stringify(row.states.slice(0, given.length)));
  let rows = [...groups.values()].flatMap((group) => {
    const total = given.length ? group.reduce((sum, row) => sum + row.p, 0) : 1;
    return group.map((row) => ({ ...row, p: total ? row.p / total : null }));
  });
  for (const [column, spelling] of query.variables.entries()) {
    if (!wanted.has(spelling)) continue;
    const states = [...new Set(rows.map((row) => row.states[column]))];
    const state = matchName(states, wanted.get(spelling));
    if (!state) {
      const detail = `${result.variables[column]} has no state “${wanted.get(spelling)}”. Its states are ${states.slice(0, 20).join(", ")}.`;
      return { status: 422, code: "unknown_state", detail };
    }
    rows = rows.filter((row) => row.states[column] === state);
  }
  return { ...result, rows, given: result.variables.slice(0, given.length) };
}
