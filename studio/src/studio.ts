// The studio's state: which course is open and in which view, as the address's fragment says.
import { effect, signal, untracked } from "@preact/signals";
import { ask, complain } from "./backend/ask";
import { tab } from "./design/tabs";
import type { Hello, Library, Texts } from "./messages";
import { Match } from "./play/match";
import { unpacked } from "./share";
import { CourseDocument } from "./text/document";
import { Findings } from "./text/findings";
import { followLanguage } from "./text/language";
import { create, recoverDrafts } from "./text/saving";

export const VIEWS = ["design", "play", "print"] as const;
type View = (typeof VIEWS)[number];

/** An open course. `place` is the part of the fragment that opens it. */
export interface Desk {
  place: string;
  doc: CourseDocument;
  findings: Findings;
  match: Match;
  close(): Promise<void>;
}

export const hello = signal<Hello | null>(null);
export const library = signal<Library | null>(null);
export const desk = signal<Desk | null>(null);
export const view = signal<View>("design");
export const isRouted = signal(false);

export const placeOf = (kind: string, name = "") => `${kind}=${encodeURIComponent(name)}`;

export async function begin(): Promise<void> {
  [hello.value, library.value] = await Promise.all([ask("hello"), ask("library")]);
  const { key, front } = hello.value;
  if (!location.hash) {
    const [kind, name] = Object.entries(front)[0] ?? [];
    if (kind) setAddress(kind === "course" ? "front=" : placeOf(kind, String(name)));
  }
  const given = new URLSearchParams(location.hash.slice(1));
  const moved = await recoverDrafts(key);
  const to = moved.get(given.get("file") ?? `${given.get("example")}.golf`);
  if (to) setAddress(`${placeOf("file", to)}&view=${given.get("view")}`);
  let routing = route();
  addEventListener("hashchange", () => {
    routing = routing.then(route);
  });
}

export function go(place: string, to?: View): void {
  location.hash = to ? `${place}&view=${to}` : place;
}

/** Saves a new course, under a name that is free, and opens it. */
export async function startCourse(name: string, textAt: (path: string) => string): Promise<void> {
  go(placeOf("file", (await create(name, textAt)).path));
}

function setAddress(fragment: string): void {
  history.replaceState(null, "", `#${fragment}`);
}

async function route(): Promise<void> {
  const [place = "", ...rest] = location.hash.slice(1).split("&");
  const wanted = VIEWS.find((each) => rest.includes(`view=${each}`));
  const isGuest = /^(shared|front)=/.test(place);
  if (place !== desk.value?.place) {
    const old = desk.value;
    desk.value = tab.value = null;
    isRouted.value = false;
    await old?.close();
    try {
      const found = await courseAt(place);
      desk.value = found && open(place, ...found);
    } catch (error) {
      complain(error);
      setAddress("start");
    }
  }
  view.value = wanted ?? (isGuest ? "play" : "design");
  isRouted.value = true;
}

async function courseAt(place: string): Promise<[course: Texts, isStored: boolean] | null> {
  const [kind, name = ""] = [...new URLSearchParams(place)][0] ?? [];
  if (kind === "shared") return [await unpacked(name), false];
  if (kind === "front" && hello.value?.front.course) return [hello.value.front.course, false];
  if (kind === "example") {
    const example = library.value?.shipped.find((e) => e.kind === kind && e.name === name);
    if (!example) throw new Error(`There is no example called ${name}.`);
    return [{ path: `${name}.golf`, files: { [`${name}.golf`]: example.text } }, false];
  }
  if (kind !== "file") return null;
  const text = await ask("read", { path: name });
  if (text === null) throw new Error(`There is no course called ${name} here.`);
  return [{ path: name, files: { [name]: text } }, true];
}

function open(place: string, course: Texts, isStored: boolean): Desk {
  const folder = hello.value?.key ?? "";
  const doc = new CourseDocument(folder, course, isStored);
  const [findings, match] = [new Findings(doc), new Match(folder, place)];
  const opened = {
    place: isStored ? placeOf("file", course.path) : place,
    doc,
    findings,
    match,
    close,
  };
  const stopLanguage = followLanguage(doc);
  // A course moves when it is first saved, and when it is parted from a clashing change.
  const stopMoving = effect(() => {
    const now = placeOf("file", doc.path.value);
    if (doc.stored.value === null || now === opened.place) return;
    untracked(() => {
      opened.place = now;
      match.moveTo(now);
      setAddress(`${now}&view=${view.value}`);
    });
  });
  async function close(): Promise<void> {
    for (const stop of [stopMoving, stopLanguage]) stop();
    findings.close();
    match.close();
    await doc.close();
  }
  return opened;
}
