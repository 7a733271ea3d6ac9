// Probabilities as people type them, and what is wrong with a row of them.

import { remembered } from "./remembered.js";

// The server's tolerance, and its slack: 0.33 + 0.33 + 0.33 misses 1 by a hair more than 0.01 in binary.
const TOLERANCE = 0.01 + 1e-12;
// Other programs hold probabilities in single precision, and write out more digits than that has.
const NOISE = 2e-7;

// As the server writes most numbers. A network may have a million.
const PLAIN = /^[01](\.\d+)?$/;
const DECIMAL = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+))(?:e([+-]?\d{1,4}))?\s*(%?)$/i;
const FRACTION = /^(\d+)\s*\/\s*(\d+)$/;

const plainly = (text) => text.trim().replace(",", ".").replace("−", "-");

/** Reads 0.25, 0,25, 25%, 2.5e-1 and 1/4. Anything else is NaN. */
export function readNumber(text) {
  if (PLAIN.test(text)) return Number(text);
  const plain = plainly(text);
  const decimal = DECIMAL.exec(plain);
  const fraction = decimal ? null : FRACTION.exec(plain);
  let number = NaN;
  // Moving the exponent gives the very number that 0.07 would; 7 / 100 need not.
  if (decimal) number = Number(`${decimal[1]}e${Number(decimal[2] ?? 0) - (decimal[3] ? 2 : 0)}`);
  if (fraction) number = fraction[1] / fraction[2];
  return Number.isFinite(number) ? number : NaN;
}

export const isNumber = (text) => !Number.isNaN(readNumber(text));
export const isBlank = (text) => text.trim() === "";
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const isNearOne = (total) => Math.abs(total - 1) <= TOLERANCE;
export const rounded = (number, digits = 10) => String(Number(number.toPrecision(digits)));

/** The most that rounding has changed any of `texts`, if all were rounded to as many decimals as the longest shows. */
export function roundingOf(texts) {
  const decimalsIn = (text) => {
    const [, digits, exponent = 0, percent] = DECIMAL.exec(plainly(text)) ?? [];
    return digits ? (digits.split(".")[1]?.length ?? 0) - exponent + (percent ? 2 : 0) : 0;
  };
  const decimals = texts.reduce((most, text) => Math.max(most, decimalsIn(text)), 0);
  return decimals && Number(`5e-${decimals + 1}`);
}

/** Whether `texts` could be a distribution, rounded. 0.33, 0.33, 0.33 could be; 0.001, 0.99 could not. */
export function roundsFromOne(texts) {
  const excess = sum(texts.map(readNumber)) - 1;
  if (Math.abs(excess) <= NOISE) return true;
  // A fraction is exact, and a zero was not rounded up.
  const movable = texts.filter((text) => !text.includes("/") && (excess < 0 || readNumber(text) > 0));
  const most = movable.length * roundingOf(texts);
  // Halves are rounded up, so a sum can be over by the whole amount but never under by it.
  return excess > 0 ? excess <= most + 1e-12 : -excess < most - 1e-12;
}

/**
 * `{ kind, text, column }`, where kind is ok, doubtful, blank, unfinished, sum or stray. The server takes a doubtful
 * row, but it is probably mistyped. A row never changes once made.
 */
export const verdictOn = remembered(judge, new WeakMap());

export const canBeSaved = (row) => ["ok", "doubtful"].includes(verdictOn(row).kind);

function judge(row) {
  const numbers = row.map((text) => (isBlank(text) ? 0 : readNumber(text)));
  const stray = numbers.findIndex((number) => !(number >= 0));
  if (stray >= 0) {
    const text = numbers[stray] < 0 ? "has a negative number" : "has a cell that is not a number";
    return { kind: "stray", text, column: stray };
  }
  if (row.every(isBlank)) return { kind: "blank", text: "is empty", column: 0 };
  if (row.some(isBlank)) return { kind: "unfinished", text: "has an empty cell", column: row.findIndex(isBlank) };
  const total = sum(numbers);
  if (!isNearOne(total)) return { kind: "sum", text: `sums to ${rounded(total, 7)}, not 1`, column: 0 };
  if (roundsFromOne(row)) return { kind: "ok", text: rounded(total, 4), column: 0 };
  return { kind: "doubtful", text: `sums to ${rounded(total, 8)}: a typo?`, column: 0 };
}

/** The row scaled to sum to 1, or null if it needs no scaling or allows none. */
export function normalised(row) {
  if (!["sum", "doubtful"].includes(verdictOn(row).kind)) return null;
  const numbers = row.map(readNumber);
  const total = sum(numbers);
  return total > 0 && total < Infinity ? numbers.map((number) => rounded(number / total)) : null;
}

/** The row with what it lacks of 1 shared among its empty cells, or null if that cannot be done. */
export function filledIn(row) {
  if (!["blank", "unfinished"].includes(verdictOn(row).kind)) return null;
  const typed = row.filter((text) => !isBlank(text));
  const rest = Number((1 - sum(typed.map(readNumber))).toFixed(15));
  if (rest < -TOLERANCE) return null;
  const share = rounded(Math.max(rest, 0) / (row.length - typed.length));
  return row.map((text) => (isBlank(text) ? share : text));
}
