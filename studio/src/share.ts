// Links: a course and its libraries, compressed into an address's fragment, which no server sees.
import { fromBase64, toBase64 } from "./files";
import type { Texts } from "./messages";

// The first character of a link's data, so that a later form can be told from this one.
const FORM = "1";
const MOST_CHARACTERS = 100_000;
const MOST_BYTES = 2 * 1024 * 1024;
const MOST_FILES = 100;
const DAMAGED =
  "This link is damaged, so the course cannot be opened. It may have been cut short when it was " +
  "copied. Ask for it to be sent again.";
const ENORMOUS = "This link holds more than a course can, so it was not opened.";

export async function packed(course: Texts): Promise<string> {
  const text = new Blob([JSON.stringify(course)]);
  const stream = text.stream().pipeThrough(new CompressionStream("deflate"));
  const coded = await toBase64(await new Response(stream).blob());
  const data = coded.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (data.length >= MOST_CHARACTERS || text.size > MOST_BYTES) {
    throw new Error("This course is too large for a link. Save it as a file, and send that.");
  }
  return FORM + data;
}

export async function unpacked(data: string): Promise<Texts> {
  if (data.length > MOST_CHARACTERS) throw new Error(ENORMOUS);
  let size = 0;
  // Counted as it comes, since a short link can stand for gigabytes.
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_BYTES) controller.error();
      else controller.enqueue(chunk);
    },
  });
  try {
    const bytes = fromBase64(data.slice(1).replaceAll("-", "+").replaceAll("_", "/"));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const { path, files } = await new Response(stream.pipeThrough(counter)).json();
    const entries = Object.entries(files);
    const isSound = entries.every(([name, text]) => isPath(name) && typeof text === "string");
    const isWhole = isSound && entries.length <= MOST_FILES && Object.hasOwn(files, path);
    if (data.startsWith(FORM) && isWhole && typeof path === "string") return { path, files };
  } catch {
    // Whatever went wrong, the advice is the same.
  }
  throw new Error(size > MOST_BYTES ? ENORMOUS : DAMAGED);
}

function isPath(path: string): boolean {
  const parts = path.split(/[/\\]/);
  return /\.golf$/i.test(path) && path.length < 300 && parts.every((part) => !/^\.*$/.test(part));
}
