// Stand-ins for the two methods of arrays that V8 runs several times slower than a loop. indexed-arrays.mjs calls them.
export function at(items, index) {
  const whole = Math.trunc(index) || 0;
  const position = whole < 0 ? whole + items.length : whole;
  return position >= 0 && position < items.length ? items[position] : undefined;
}

export function flatMap(items, change) {
  const results = [];
  for (let index = 0, { length } = items; index < length; index++) {
    const result = change(items[index], index, items);
    if (!Array.isArray(result)) results.push(result);
    else for (let inner = 0; inner < result.length; inner++) results.push(result[inner]);
  }
  return results;
}
