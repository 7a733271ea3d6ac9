// Text from the clipboard, as rows of cells.

import { isNumber, readNumber } from "./numbers.js";
import { quoted, Refusal } from "./wording.js";

/**
 * `[{ line, cells }]`, all of one width, less empty rows and the empty columns at either side.
 * Cells are parted by tabs, as a spreadsheet copies them, or else by semicolons, commas or spaces.
 */
export function readTable(pasted) {
  const text = pasted.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const rows = split(text)
    .map((cells, index) => ({ line: index + 1, cells }))
    .filter(({ cells }) => cells.some(Boolean));
  if (!rows.length) throw new Refusal("There is nothing in what was pasted.");
  return withoutMargins(rows);
}

export function withoutMargins(rows) {
  const first = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Infinity);
  const last = rows.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean)), 0);
  const trimmed = (cells) => Array.from({ length: last - first + 1 }, (_, column) => cells[first + column] ?? "");
  return rows.map(({ line, cells }) => ({ line, cells: trimmed(cells) }));
}

/** 1,234 is a little over one in Berlin and over a thousand in Boston; only the numbers beside it can tell. */
export function requireClearDecimals(texts) {
  const mayBeGrouped = (text) => /^[1-9]\d{0,2}[.,]\d{3}$/.test(text);
  const commaIsDecimal = texts.some((text) => text.includes(",") && !mayBeGrouped(text));
  const unclear = texts.find((text) => mayBeGrouped(text) && text.includes(commaIsDecimal ? "." : ","));
  if (unclear) {
    const readings = `${readNumber(unclear)} or ${unclear.replace(/[.,]/, "")}`;
    throw new Refusal(`${quoted(unclear)} could mean ${readings}. Write the numbers without thousands separators.`);
  }
}

function split(text) {
  if (text.includes("\t")) return splitAt("\t", text);
  const lines = text.split("\n").map((line) => line.trim());
  // A title may hold any punctuation, so the last line shows how cells are parted.
  const last = lines.findLast(Boolean) ?? "";
  if (last.includes(";")) return splitAt(";", text);
  const words = lines.map((line) => line.replace(/ (?=%)/g, "").split(/ +/));
  if (words.flat().every((word) => !word.includes(",") || isNumber(word))) {
    requireOneColumn(lines.filter(Boolean));
    return words.some((row) => row.length > 1 && isNumber(row.at(-1))) ? words : lines.map((line) => [line]);
  }
  return splitAt(",", text);
}

function requireOneColumn(lines) {
  if (lines.length < 2 || !lines.every((line) => /^\d+,\d+$/.test(line))) return;
  if (lines.every((line) => /^[01],[01]$/.test(line)) || lines.some((line) => readNumber(line) > 1)) {
    throw new Refusal(
      `${quoted(lines[0])} could be one number or two. Write decimals with a point, or part the cells with tabs.`,
    );
  }
}

function splitAt(separator, text) {
  const cell = new RegExp(`(?: *"([^"]*(?:""[^"]*)*)" *|([^${separator}\\n]*))(${separator}|\\n|$)`, "y");
  const rows = [[]];
  for (;;) {
    const [, inQuotes, bare, end] = cell.exec(text);
    rows.at(-1).push((bare ?? inQuotes.replaceAll('""', '"')).trim());
    if (!end) return rows;
    if (end === "\n") rows.push([]);
  }
}
