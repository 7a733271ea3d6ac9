// A pasted joint distribution: a heading and a column for each variable, then one of probabilities.

import { isNumber, readNumber, sum } from "./numbers.js";
import { readTable, requireClearDecimals } from "./pasted-table.js";
import { quoted, Refusal } from "./wording.js";

/** `{ variables, rows: [{ states, p }] }`, as the API takes a table. Throws a Refusal that names the line. */
export function readJointTable(text) {
  const [header, ...body] = withoutPadding(readTable(text));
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
  requireProbabilitiesLast(header, body);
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

function requireProbabilitiesLast(header, body) {
  const isP = (heading) => /^(p|pr|prob|probability)(\(.*\))?$/i.test(heading);
  const column = header.cells.findIndex(isP);
  if (column >= 0 && !isP(header.cells.at(-1)) && body.some(({ cells }) => readNumber(cells[column]) % 1 > 0)) {
    throw new Refusal(`The column ${quoted(header.cells[column])} looks like the probabilities. It must come last.`);
  }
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
