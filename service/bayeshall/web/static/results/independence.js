// An independence: the graph's verdict beside the numbers', and each trail with what blocks or opens it.

import { counted } from "../counts.js";
import { el } from "../dom.js";
import { conditioned, decimal, settings, statement, verdict } from "./parts.js";

export function independence(request, result, { onTrail }) {
  const { d_separated, active_trail, independent, witness, explanation } = result;
  const given = [...(request.given ?? []), ...settings(request.context)];
  const inGraph = verdict(d_separated, d_separated ? "d-separated" : "d-connected", {
    label: "In the graph",
    note: d_separated ? "No trail is active." : "A trail is active.",
  });
  return [
    el("p", { class: "math statement" }, `${explanation?.formula.text ?? statement({ ...request, given })}?`),
    el("div", { class: "verdicts" }, inGraph, inNumbers(result)),
    result.reason && el("p", { class: "hint" }, result.reason),
    independent && !d_separated && el("p", { class: "hint" }, "That comes from these CPTs, not from the graph."),
    independent === false && witnessed(witness),
    explanation
      ? trails(explanation, onTrail)
      : active_trail && el("p", {}, `Active trail: ${active_trail.join(" – ")}`),
  ];
}

function inNumbers({ independent, max_deviation }) {
  const label = "In the numbers";
  if (independent === null) return verdict(null, "Not tested", { label });
  const deviation = max_deviation < 1e-12 ? "under 1e-12" : decimal(max_deviation, 3);
  const note = max_deviation === null ? "Whatever the CPTs." : `Relative deviation ${deviation}`;
  return verdict(independent, independent ? "Independent" : "Dependent", { label, note });
}

/** The cell that is furthest from independence. */
export function witnessed({ x, y, given, a, b }) {
  const p = (...sides) => `p(${conditioned(sides.flatMap(settings), settings(given))})`;
  const line = (label, value) => el("span", {}, `${label} = `, el("strong", {}, decimal(value, 6)));
  return el("p", { class: "formula witness" }, line(p(x, y), a), line(`${p(x)} ${p(y)}`, b));
}

function trails({ trails: found, complete, sentences }, onTrail) {
  if (!found.length) return el("p", {}, sentences[0]);
  const census = complete ? counted(found.length, "trail") : `${counted(found.length, "trail")} (there may be more)`;
  const items = found.map((trail) => {
    const parts = [
      el("span", { class: "trail-kind" }, trail.active ? "Active" : "Blocked"),
      el("span", { class: "math" }, trail.formula.text),
      el("span", { class: "hint" }, reasons(trail)),
    ];
    const attributes = { class: `trail ${trail.active ? "active" : "blocked"}` };
    if (!onTrail) return el("div", attributes, parts);
    return el(
      "button",
      { ...attributes, type: "button", "aria-pressed": false, onclick: (event) => pick(event, trail) },
      parts,
    );
  });
  function pick({ currentTarget }, trail) {
    const chosen = currentTarget.ariaPressed === "false";
    for (const item of items) item.ariaPressed = chosen && item === currentTarget;
    onTrail(chosen ? trail : null);
  }
  return el("div", { class: "trails" }, el("p", { class: "eyebrow" }, census), items);
}

/** The trail's sentence, less its opening, which is on the lines above. */
function reasons({ sentence, formula }) {
  const rest = sentence.slice(formula.text.length).replace(/^ is \w+: /, "");
  return rest[0].toUpperCase() + rest.slice(1);
}
