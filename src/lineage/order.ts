import { digitRunEnd } from "../sql/lexing/extents.js";
import type { Place } from "../sql/tree/span.js";
import type { ColumnRef } from "./model.js";

/** By code unit, so that no locale has a say in the output. */
export function compareText(left: string, right: string): number {
  return left === right ? 0 : left < right ? -1 : 1;
}

export function compareColumns(left: ColumnRef, right: ColumnRef): number {
  return compareText(left.dataset, right.dataset) || compareText(left.column, right.column);
}

export function comparePlaces(left: Place, right: Place): number {
  return compareText(left.file, right.file) || left.line - right.line || left.column - right.column;
}

/** `V2__…` before `V10__…`, and `V1__…` before `V1.1__…` and `V1_1__…`. */
export function compareNaturally(left: string, right: string): number {
  if (left === right) return 0;
  for (let inLeft = 0, inRight = 0; ;) {
    const leftEnd = digitRunEnd(left, inLeft);
    const rightEnd = digitRunEnd(right, inRight);
    if (leftEnd > inLeft && rightEnd > inRight) {
      const order = compareNumbers(left.slice(inLeft, leftEnd), right.slice(inRight, rightEnd));
      if (order !== 0) return order;
      const endsVersion = Number(right.startsWith("__", rightEnd)) - Number(left.startsWith("__", leftEnd));
      if (endsVersion !== 0 && leftEnd < left.length && rightEnd < right.length) return endsVersion;
      inLeft = leftEnd;
      inRight = rightEnd;
    } else if (inLeft === left.length || inRight === right.length) {
      return left.length - inLeft - (right.length - inRight) || compareText(left, right);
    } else {
      const order = left.charCodeAt(inLeft++) - right.charCodeAt(inRight++);
      if (order !== 0) return order;
    }
  }
}

function compareNumbers(left: string, right: string): number {
  const width = Math.max(left.length, right.length);
  return compareText(left.padStart(width, "0"), right.padStart(width, "0"));
}
