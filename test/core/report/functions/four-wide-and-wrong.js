export function merge(line) {
  const out = [];
  for (const t of line.filter((x) => x)) {
    if (out.length && out[out.length - 1] === t) out[out.length - 1] *= 2;
    else out.push(t);
  }
  while (out.length < 4) out.push(0);
  return out;
}
