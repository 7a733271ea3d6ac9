// The network being edited: `{ name, description, nodes }`, each node `{ id, name, states, parents, position, rows }`.
// Edges hold ids, so a name is only a label. Nothing is changed in place, which is what makes undo cheap.

import { readNumber } from "./numbers.js";

export const EMPTY_NETWORK = { name: "", description: "", nodes: [] };

export function fromDocument({ name, description, nodes }) {
  const ids = new Map(nodes.map((node, id) => [node.name, id]));
  return {
    name,
    description,
    nodes: nodes.map((node, id) => ({
      id,
      name: node.name,
      states: node.states,
      parents: node.parents.map((parent) => ids.get(parent)),
      position: node.position,
      // The server sends rows in order, and a number's shortest text reads back as the same number.
      rows: node.cpt?.map((row) => row.p.map(String)) ?? null,
    })),
  };
}

export function toDocument(network) {
  return {
    name: network.name,
    description: network.description,
    nodes: network.nodes.map((node) => ({
      name: node.name,
      states: node.states,
      parents: parentsOf(network, node).map((parent) => parent.name),
      position: node.position,
      cpt: node.rows?.map((row) => row.map(readNumber)),
    })),
  };
}

export const areAlike = (one, other) => JSON.stringify(toDocument(one)) === JSON.stringify(toDocument(other));

const indexes = new WeakMap();

export function nodeWithId({ nodes }, id) {
  if (!indexes.has(nodes)) indexes.set(nodes, new Map(nodes.map((node) => [node.id, node])));
  return indexes.get(nodes).get(id);
}

export const parentsOf = (network, node) => node.parents.map((id) => nodeWithId(network, id));
export const childrenOf = (network, node) => network.nodes.filter((other) => other.parents.includes(node.id));

export function withNodes(network, ...changed) {
  const byId = new Map(changed.map((node) => [node.id, node]));
  return { ...network, nodes: network.nodes.map((node) => byId.get(node.id) ?? node) };
}

/** For the node and each of its descendants, by id, the node before it on a shortest path down to it. */
export function pathsDownFrom(network, top) {
  const children = new Map(network.nodes.map((node) => [node.id, []]));
  for (const node of network.nodes) node.parents.forEach((parent) => children.get(parent).push(node.id));
  const before = new Map([[top.id, null]]);
  for (const [id] of before) {
    for (const child of children.get(id)) if (!before.has(child)) before.set(child, id);
  }
  return before;
}
