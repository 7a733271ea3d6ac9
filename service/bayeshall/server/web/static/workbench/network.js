// The network on the page: its drawing, and the way to ask it things.

import { api, send } from "../api.js";

const { ref, version } = document.getElementById("main").dataset;

export const apiPath = `/networks/${ref}`;
export const versionNumber = Number(version);

/** Gets one of the page's own routes, for the version on show. */
export async function fetchPart(part, parameters) {
  return (await send("GET", `/networks/${ref}/${part}?${new URLSearchParams({ version, ...parameters })}`)).data;
}

/**
 * The logged reply to a query, or a problem; it never throws.
 * A batch gives a refusal as data, so a network that is too dear for bars still opens without a failed request.
 * An `automatic` query is one that the page needs in order to open. The log does not count it as the student's.
 * A `brief` reply has an empty result. That may save megabytes, where the page only shows the record.
 */
export async function ask(query, { automatic, brief } = {}) {
  try {
    const body = { queries: [{ version: versionNumber, ...query }] };
    const headers = { ...(automatic && { "Bayeshall-Automatic": "true" }), ...(brief && { "Bayeshall-Brief": "true" }) };
    const [reply] = (await api("POST", `${apiPath}/queries/batch`, { body, headers })).results;
    return isProblem(reply) && reply.id ? { ...reply, detail: await asPagesWordIt(reply) } : reply;
  } catch (problem) {
    return problem;
  }
}

/** The API's refusal names fields and settings. Its record, as a page shows it, has the words of the form. */
async function asPagesWordIt({ id, detail }) {
  try {
    const { data } = await send("GET", `/log/${id}/result`);
    return new DOMParser().parseFromString(data, "text/html").querySelector(".refusal").lastChild.textContent;
  } catch {
    return detail;
  }
}

export const isProblem = (reply) => typeof reply?.code === "string" && typeof reply.detail === "string";

const fold = (name) => name.trim().toLowerCase();

/** As the server matches a name: exactly or, failing that, the only one equal but for case and outer spaces. */
export function matchName(names, spelling) {
  if (names.includes(spelling)) return spelling;
  const alike = names.filter((name) => fold(name) === fold(spelling));
  return alike.length === 1 ? alike[0] : undefined;
}

export class Network {
  constructor({ width, height, most_bars, nodes, arrows }, forTouch) {
    Object.assign(this, { width, height, nodes, mostBars: most_bars, forTouch });
    nodes.forEach((node, index) =>
      Object.assign(node, { index, parents: node.parents.map((parent) => nodes[parent]) }),
    );
    this.arrows = arrows.map(([parent, child, line, head]) => ({
      parent: nodes[parent],
      child: nodes[child],
      line,
      head,
    }));
    this.byName = new Map(nodes.map((node) => [node.name, node]));
    this.withoutCpt = nodes.filter((node) => !node.has_cpt);
  }

  find(spelling) {
    return this.byName.get(spelling) ?? this.byName.get(matchName([...this.byName.keys()], String(spelling)));
  }
}

export const namesOf = (nodes) => Array.from(nodes, (node) => node.name);

export const factorOf = ({ name, parents }) => `p(${name}${parents.length ? ` | ${namesOf(parents).join(", ")}` : ""})`;

/** From a Map of nodes to states, the object that a query takes. */
export const statesByName = (states) => Object.fromEntries(Array.from(states, ([node, state]) => [node.name, state]));
