// A pasted joint distribution: a heading and a column for each variable, then one of probabilities.

import { isNumber, readNumber, sum } from "./numbers.js";
import { readTable, requireClearDecimals } from "./pasted-table.js";
import { quoted, Refusal } from "./wording.js";

/** `{ variables, rows: [{ states, p }] }`, as the API takes a table. Throws a Refusal that names the line. */
export function readJointTable(text) {
  const [header, ...body] = withProbabilitiesLast(withoutPadding(readTable(text)));
  if (isNumber(header.cells.at(-1))) {
    throw new Refusal(`Line ${header.line} ends in a number, but it should name the variables, and then p.`);
  }
  const variables = header.cells.slice(0, -1);
  variables.forEach((name, column) => {
    if (!name) throw new Refusal(`Column ${column + 1} has no variable's name above it.`);
    if (variables.indexOf(name) < column) throw new Refusal(`Two columns are headed ${quoted(name)}.`);
  });
  if (!body.length) throw new Refusal("There are no rows under the headings.");
  const rows = body.map((row) => readRow(row, variables));
  requireClearDecimals(body.map(({ cells }) => cells.at(-1)));
  variables.forEach((name, column) => requireOneSpelling(name, body, column));
  requireDistinct(body);
  return { variables, rows };
}

export const totalOf = (table) => sum(table.rows.map((row) => row.p));

/** Less any title above the headings, and empty columns. */
function withoutPadding(rows) {
  const start = rows.findIndex(({ cells }) => cells.filter(Boolean).length > 1 && cells.at(-1));
  if (start < 0) throw new Refusal("A joint table needs a column for each variable, and then one for p.");
  const kept = rows.slice(start);
  const used = rows[0].cells.map((_, column) => kept.some(({ cells }) => cells[column]));
  return kept.map(({ line, cells }) => ({ line, cells: cells.filter((_, column) => used[column]) }));
}

function readRow({ line, cells }, variables) {
  const [states, text] = [cells.slice(0, -1), cells.at(-1)];
  if (!text) throw new Refusal(`Line ${line} has no probability in its last column.`);
  const p = readNumber(text);
  if (!(p >= 0)) throw new Refusal(`Line ${line} ends in ${quoted(text)}, which is not a probability.`);
  if (states.includes("")) throw new Refusal(`Line ${line} has no state for ${quoted(variables[states.indexOf("")])}.`);
  return { states, p };
}

/** A variable may be called P, so a column of that name holds the probabilities only if it has fractions. */
function withProbabilitiesLast(rows) {
  const isP = (heading) => /^(p|pr|prob|probability)(\(.*\))?$/i.test(heading);
  const headings = rows[0].cells;
  const column = headings.findIndex(isP);
  if (column < 0 || isP(headings.at(-1)) || !rows.some(({ cells }) => readNumber(cells[column]) % 1 > 0)) return rows;
  if (column === 0) return rows.map(({ line, cells: [p, ...states] }) => ({ line, cells: [...states, p] }));
  throw new Refusal(
    `${quoted(headings.at(-1))} comes after the probabilities. If it is a variable, move it before them.`,
  );
}

function requireOneSpelling(variable, body, column) {
  const spellings = new Map();
  for (const { line, cells } of body) {
    const state = cells[column];
    const earlier = spellings.get(state.toLowerCase()) ?? state;
    if (earlier !== state) {
      throw new Refusal(
        `${quoted(variable)} has ${quoted(earlier)} and, on line ${line}, ${quoted(state)}.` +
          " Spell them alike if they are one state, or tell them apart by more than letter case.",
      );
    }
    spellings.set(state.toLowerCase(), state);
  }
}

function requireDistinct(body) {
  const lines = new Map();
  for (const { line, cells } of body) {
    const states = JSON.stringify(cells.slice(0, -1));
    if (lines.has(states)) throw new Refusal(`Lines ${lines.get(states)} and ${line} are for the same states.`);
    lines.set(states, line);
  }
}
