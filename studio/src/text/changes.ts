// Changes: the difference between two texts, and the merging of two people's.

export interface Change {
  from: number;
  to: number;
  insert: string;
}

/** The one stretch that differs. It never parts the two halves of a character. */
function stretch(old: string, now: string, offset = 0): Change {
  const most = Math.min(old.length, now.length);
  let head = 0;
  let tail = 0;
  while (head < most && old[head] === now[head]) head++;
  if (/[\ud800-\udbff]/.test(old[head - 1] ?? "")) head--;
  while (tail < most - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  if (tail && /[\udc00-\udfff]/.test(old.at(-tail) ?? "")) tail--;
  const insert = now.slice(head, now.length - tail);
  return { from: offset + head, to: offset + old.length - tail, insert };
}

/** Line by line where the lines pair off, so that what lies between two changes is left alone. */
export function changesBetween(old: string, now: string): Change[] {
  const [before, after] = [old.split("\n"), now.split("\n")];
  if (before.length !== after.length) return [stretch(old, now)];
  let offset = 0;
  return before.flatMap((line, at) => {
    const start = offset;
    offset += line.length + 1;
    return line === after[at] ? [] : [stretch(line, after[at] ?? "", start)];
  });
}

/** Both sets of changes to `base`, or null if they touch the same line. */
export function merged(base: string, mine: string, theirs: string): string | null {
  if (mine === base || mine === theirs) return theirs;
  if (theirs === base) return mine;
  const both = [stretch(base, mine), stretch(base, theirs)].sort((a, b) => a.from - b.from);
  const [first, second] = both as [Change, Change];
  const between = base.slice(first.to, second.from);
  if (!between.includes("\n")) return null;
  return base.slice(0, first.from) + first.insert + between + second.insert + base.slice(second.to);
}
