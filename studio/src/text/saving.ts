// Saving: a text is written only over what it was made from, and is a draft until it has been.
import { ask, notify } from "../backend/ask";
import { keep, keysAfter, recall } from "../backend/storage";
import type { Texts } from "../messages";
import { merged } from "./changes";

interface Draft {
  course: Texts;
  /** What the file was last known to hold, then anything on its way there. None if it is new. */
  bases: string[];
}

export interface Saved {
  path: string;
  text: string;
}

export const stemOf = (path: string) => path.replace(/^.*\//, "").replace(/\.[^.]*$/, "");

export function fileNameFor(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["course"];
  const stem = words.join("-").slice(0, 60);
  // Windows keeps these names for devices.
  return `${/^(con|prn|aux|nul|com\d|lpt\d)$/.test(stem) ? `${stem}-course` : stem}.golf`;
}

/** Under this name, or else the first like it that is free. */
export async function create(wanted: string, textAt: (path: string) => string): Promise<Saved> {
  for (let number = 1; ; number++) {
    const path = number === 1 ? wanted : wanted.replace(/\.golf$/i, `-${number}.golf`);
    const text = textAt(path);
    if (await ask("write", { path, text, was: null })) return { path, text };
  }
}

/** A course with libraries gets a folder of its own, so that it can replace none of the user's. */
async function createAll({ path, files }: Texts): Promise<Saved> {
  const text = files[path] ?? "";
  if (Object.keys(files).length === 1) return create(`${stemOf(path)}.golf`, () => text);
  const taken = await ask("list");
  let folder = `${stemOf(path)}/`;
  for (let number = 2; taken.some((each) => each.startsWith(folder)); number++) {
    folder = `${stemOf(path)}-${number}/`;
  }
  for (const [name, content] of Object.entries(files)) {
    await ask("write", { path: folder + name, text: content, was: null });
  }
  return { path: folder + path, text };
}

/** Merges with any change made elsewhere. If the two clash, this one goes to a copy. */
export async function save({ course, bases }: Draft): Promise<Saved> {
  const { path } = course;
  const mine = course.files[path] ?? "";
  if (bases[0] === undefined) return createAll(course);
  for (;;) {
    const theirs = await ask("read", { path });
    const text = theirs === null || bases.includes(theirs) ? mine : merged(bases[0], mine, theirs);
    if (text === null) {
      const copy = await create(path.replace(/\.golf$/i, "-copy.golf"), () => mine);
      notify(
        `${path} was changed somewhere else as well. Both are kept: that version is still ` +
          `${path}, and yours is now ${copy.path}.`,
      );
      return copy;
    }
    if (text === theirs || (await ask("write", { path, text, was: theirs }))) return { path, text };
  }
}

/** Saves what a closed tab or a stopped studio left unsaved. Gives where each file's work went. */
export async function recoverDrafts(folder: string): Promise<Map<string, string>> {
  const moved = new Map<string, string>();
  for (const name of keysAfter(`${folder}:draft:`)) {
    const draft = recall<Draft>(`${folder}:draft:${name}`);
    try {
      if (draft) moved.set(draft.course.path, (await save(draft)).path);
    } catch {
      // The file cannot be written, so the work goes beside it. Failing that, it stays a draft.
      const copy = draft && (await createAll(draft.course).catch(() => null));
      if (!draft || !copy) continue;
      moved.set(draft.course.path, copy.path);
      notify(`${draft.course.path} could not be saved, so your changes are in ${copy.path}.`);
    }
    keep(`${folder}:draft:${name}`, null);
  }
  return moved;
}
