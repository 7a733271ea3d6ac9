// Where each cell of a pasted table belongs in a CPT.

import { counted } from "../counts.js";
import { rowCount, rowOfStates } from "./cpt.js";
import { isNearOne, isNumber, readNumber, sum } from "./numbers.js";
import { readTable, requireClearDecimals, withoutMargins } from "./pasted-table.js";
import { listed, quoted, Refusal } from "./wording.js";

/**
 * `[{ row, column, text }]` for `text` pasted at the cell `at`. Headings choose the columns and labels the rows.
 * States may be called 0 and 1, so a first line of numbers is tried both as headings and as a row.
 */
export function placePaste(text, node, parents, at) {
  const rows = withoutTitle(readTable(text), node);
  const target = { node, parents, at, height: rowCount(parents) };
  const attempts = [attempt(() => underHeadings(rows, target)), attempt(() => withoutHeadings(rows, target))];
  let readings = attempts.filter(Array.isArray);
  if (!readings.length) readings = [attempt(() => onItsSide(rows, target))].filter(Array.isArray);
  if (!readings.length) throw attempts[looksLikeHeadings(rows[0], node) ? 0 : 1];
  const cells = readings.length === 1 ? readings[0] : readings.find((reading) => hasEveryRow(reading, target));
  if (!cells) {
    throw new Refusal(
      `Line ${rows[0].line} could be the states of ${quoted(node.name)} or a row of numbers. Paste the whole table.`,
    );
  }
  requireClearDecimals(cells.map((cell) => cell.text));
  requireUpright(cells, target);
  return cells;
}

function attempt(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

const hasEveryRow = (cells, { height }) => new Set(cells.map(({ row }) => row)).size === height;
const isText = (cell) => cell !== "" && !isNumber(cell);
const looksLikeHeadings = ({ cells }, node) =>
  !cells.some(isNumber) || (cells.some(isText) && node.states.every((state) => cells.includes(state)));

function withoutTitle(rows, node) {
  const isTitle = ({ cells }, index) =>
    cells.length > 1 &&
    index + 1 < rows.length &&
    !cells.some(isNumber) &&
    cells.every((cell) => stateIndex(node, cell) < 0) &&
    (cells.filter(Boolean).length === 1 || looksLikeHeadings(rows[index + 1], node));
  return withoutMargins(rows.slice(rows.findIndex((row, index) => !isTitle(row, index))));
}

/** As the server matches names: exactly or, failing that, the only one that is equal but for case. */
function indexIn(names, spelling) {
  if (names.includes(spelling)) return names.indexOf(spelling);
  const alike = names.filter((name) => name.trim().toLowerCase() === spelling.trim().toLowerCase());
  return alike.length === 1 ? names.indexOf(alike[0]) : -1;
}

/** Reads "yes", "Rain = yes" and "P(Rain = yes | Cloudy)". */
function stateIndex(node, label) {
  const plain = indexIn(node.states, label);
  if (plain >= 0) return plain;
  const event = /^pr?\s*\(([^|]*)(?:\|.*)?\)$/i.exec(label)?.[1] ?? label;
  const [, name, state] = /^([^=]*)=(.*)$/.exec(event) ?? [null, node.name, event];
  return indexIn([node.name], name) < 0 ? -1 : indexIn(node.states, state);
}

function underHeadings([header, ...body], target) {
  const { node, parents } = target;
  if (!body.length) throw new Refusal(`${quoted(header.cells.find(Boolean))} is not a number.`);
  const [values, labels] = [[], []];
  header.cells.forEach((heading, source) => {
    const texts = body.map(({ cells }) => cells[source]);
    const column = stateIndex(node, heading);
    const parent = indexIn(
      parents.map(({ name }) => name),
      heading,
    );
    if (column >= 0) values.push({ source, column });
    else if (parent >= 0) labels.push({ source, parent });
    else if (/^(sum|total)$/i.test(heading) || (!heading && !texts.some(Boolean))) return;
    else if (!values.length && (!heading || texts.some(isText))) labels.push({ source });
    // A column of remarks beside the numbers is passed over.
    else if (!values.length || texts.some(isNumber)) throw unknownHeading(heading, node);
  });
  if (!values.length) throw unknownHeading(header.cells.at(-1), node);
  if (new Set(values.map(({ column }) => column)).size < values.length) {
    throw new Refusal(`Line ${header.line} names a state of ${quoted(node.name)} twice.`);
  }
  return place(body, labels, values, target);
}

const unknownHeading = (heading, node) =>
  new Refusal(`The heading ${quoted(heading)} is not a state of ${quoted(node.name)}: ${listed(node.states)}.`);

function withoutHeadings(rows, target) {
  const { node, parents, at, height } = target;
  const [width, states] = [rows[0].cells.length, node.states.length];
  const startsWithText = rows.every(({ cells }) => !isNumber(cells[0])) && width > 1;
  const labelled = startsWithText || (width === parents.length + states && width > states);
  const labelCount = labelled ? Math.max(parents.length, 1) : 0;
  const count = width - labelCount;
  if (count < 1) throw needsLabels(parents);
  const first = count === states && (labelled || rows.length === height) ? 0 : at.column;
  if (first + count > states) {
    throw new Refusal(`That is ${counted(count, "column")}, and from this cell there is room for ${states - first}.`);
  }
  const labels = Array.from({ length: labelCount }, (_, source) => ({ source }));
  const values = Array.from({ length: count }, (_, index) => ({ source: labelCount + index, column: first + index }));
  return place(rows, labels, values, target);
}

/** With the node's states down the side, as GeNIe and pgmpy show a table, or a root's numbers in one column. */
function onItsSide(rows, target) {
  const turned = rows[0].cells.map((_, column) => ({
    line: column + 1,
    cells: rows.map(({ cells }) => cells[column]),
  }));
  if (turned.length === 1 && !target.parents.length && rows.length === target.node.states.length) {
    return withoutHeadings(turned, target);
  }
  return underHeadings(turned, target);
}

function place(rows, labels, values, target) {
  const places = labels.length ? rowsByLabel(rows, labels, target) : rowsInOrder(rows, target);
  return rows.flatMap(({ line, cells }, index) =>
    values.map(({ source, column }) => {
      const text = cells[source];
      if (isText(text)) throw new Refusal(`Line ${line} has ${quoted(text)}, which is not a number.`);
      return { row: places[index], column, text };
    }),
  );
}

function rowsInOrder(rows, { at, height }) {
  if (rows.length === height) return rows.map((_, index) => index);
  if (at.row + rows.length > height) {
    throw new Refusal(
      `That is ${counted(rows.length, "row")}, and from this cell there is room for ${height - at.row}.`,
    );
  }
  const afterGap = rows.find(({ line }, index) => line !== rows[0].line + index);
  if (afterGap) {
    throw new Refusal(`There is an empty line above line ${afterGap.line}, which may or may not stand for a row.`);
  }
  return rows.map((_, index) => at.row + index);
}

function rowsByLabel(rows, labels, { node, parents }) {
  // A root's one row may carry a caption, such as "p(Rain)", but a state beside a number is no caption.
  if (
    !parents.length &&
    rows.length === 1 &&
    labels.every(({ source }) => stateIndex(node, rows[0].cells[source]) < 0)
  ) {
    return [0];
  }
  const sources = parents.map((_, parent) => labels.find((label) => label.parent === parent)?.source);
  const unheaded = labels.filter(({ parent }) => parent === undefined).map(({ source }) => source);
  if (labels.length !== parents.length || sources.filter((source) => source === undefined).length !== unheaded.length) {
    throw needsLabels(parents);
  }
  const columns = sources.map((source) => source ?? unheaded.shift());
  const lines = new Map();
  let above = [];
  return rows.map(({ line, cells }) => {
    // A merged cell is copied as its text, and then as empty cells.
    above = columns.map((source, parent) => cells[source] || (above[parent] ?? ""));
    const row = rowOfStates(
      parents,
      above.map((label, parent) => labelledState(parents[parent], label, line)),
    );
    if (lines.has(row)) throw new Refusal(`Lines ${lines.get(row)} and ${line} are both for ${listed(above)}.`);
    lines.set(row, line);
    return row;
  });
}

function labelledState(parent, label, line) {
  const state = stateIndex(parent, label);
  if (state >= 0) return state;
  throw new Refusal(
    `Line ${line} has ${quoted(label)} where a state of ${quoted(parent.name)} belongs: ${listed(parent.states)}.`,
  );
}

const needsLabels = (parents) =>
  new Refusal(
    parents.length
      ? `Give one column of labels for each parent (${listed(parents.map(({ name }) => name))}), or only the numbers.`
      : "This node has no parents, so its table is one row of numbers. Add the parents first.",
  );

/** A square table fits either way up, and normalising the wrong way up would hide the slip. */
function requireUpright(cells, { node, height }) {
  const sumsToOne = (axis) =>
    node.states.every((_, index) =>
      isNearOne(sum(cells.filter((cell) => cell[axis] === index).map(({ text }) => readNumber(text)))),
    );
  const isWholeSquare = height === node.states.length && cells.length === height ** 2;
  if (isWholeSquare && sumsToOne("column") && !sumsToOne("row")) {
    throw new Refusal(
      `Its columns sum to 1 and its rows do not. Transpose it, to give each state of ${quoted(node.name)} a column.`,
    );
  }
}
