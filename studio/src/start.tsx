// The start page: the user's own courses, and every way to begin another.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ask, complain } from "./backend/ask";
import { pickFiles } from "./files";
import { receive, receiveText, startMade } from "./importing";
import { capitalised, Icon, named, Select, spoken } from "./parts";
import { hello, library, placeOf, startCourse } from "./studio";

const STARTER = "my-course.golf";
const STARTERS: Record<string, string> = {
  dice: "A dice course",
  board: "A course on a board",
  pencil: "Pencil golf",
  hex: "A course on hexes",
  yardage: "Clubs and yards",
  game: "A game of your own",
};

export function Start() {
  const files = useSignal<string[]>([]);
  useEffect(() => {
    ask("list").then((found) => {
      files.value = found;
    }, complain);
    const paste = ({ target, clipboardData }: ClipboardEvent) => {
      if (!clipboardData || target instanceof HTMLInputElement) return;
      const text = clipboardData.getData("text/plain");
      if (text.trim()) receiveText(text);
      else receive([...clipboardData.files]);
    };
    addEventListener("paste", paste);
    return () => removeEventListener("paste", paste);
  }, []);
  const { starters = [], shipped = [] } = library.value ?? {};
  const order = (kind: string) => [...Object.keys(STARTERS), kind].indexOf(kind);
  const folder = hello.value?.folder;
  return (
    <main class="start">
      <header>
        <img src="emblem.svg" alt="" />
        <h1>golfc studio</h1>
        <p>Design a golf course for the table top. See how it plays, play it, and print it.</p>
        {hello.value?.front.course && (
          <a class="button" href="#front=">
            Play this site's own course
          </a>
        )}
      </header>
      {files.value.length > 0 && (
        <section>
          <h2>Your courses</h2>
          <p class="soft">{folder ? `In the folder ${folder}.` : "Kept in this browser."}</p>
          <div class="files">
            {files.value.map((path) => (
              <a key={path} href={`#${placeOf("file", path)}`}>
                <Icon name="play" />
                {path}
              </a>
            ))}
          </div>
        </section>
      )}
      <section>
        <h2>Start a course</h2>
        <div class="tiles">
          {[...starters]
            .sort((a, b) => order(a.kind) - order(b.kind))
            .map(({ kind, about, text }) => (
              <button
                key={kind}
                type="button"
                class="tile"
                onClick={() =>
                  startCourse(STARTER, (path) => text.replaceAll(STARTER, path)).catch(complain)
                }
              >
                <span
                  class={`picture ${/^\s*map\b/m.test(text) ? "of-board" : "of-dice"}`}
                  data-kind={kind}
                />
                <b>{STARTERS[kind] ?? capitalised(spoken(kind))}</b>
                <span>{about}.</span>
              </button>
            ))}
        </div>
        <div class="ways">
          <Generating />
          <div class="way">
            <h3>Play your own club</h3>
            <p>
              Drop or paste its scorecard here: a spreadsheet, a saved web page or a copied table. A
              map, a .golf file or a saved round will do too.
            </p>
            <div class="row">
              <textarea aria-label="Paste a scorecard" placeholder="Paste here" rows={1} value="" />
              <button type="button" onClick={() => pickFiles(receive)}>
                <Icon name="open" />
                Open a file
              </button>
            </div>
          </div>
        </div>
      </section>
      <section>
        <h2>Or look at an example</h2>
        <div class="examples">
          {shipped
            .filter((each) => each.kind === "example")
            .map((example) => (
              <div key={example.name}>
                <a href={`#${placeOf("example", example.name)}`}>
                  <b>{example.about}</b>
                  <span>{example.with === "dice" ? "With dice" : "On a board"}</span>
                </a>
                <a
                  class="button"
                  href={`#${placeOf("example", example.name)}&view=play`}
                  aria-label={`Play ${example.about}`}
                >
                  Play
                </a>
              </div>
            ))}
        </div>
      </section>
    </main>
  );
}

function Generating() {
  const request = useSignal({ game: "living-room-golf", holes: 9, difficulty: "medium" });
  const isBusy = useSignal(false);
  const choose = (change: Partial<typeof request.value>) => {
    request.value = { ...request.value, ...change };
  };
  const generate = async () => {
    isBusy.value = true;
    await ask("generate", request.value).then(startMade).catch(complain);
    isBusy.value = false;
  };
  const games = library.value?.shipped.filter((e) => e.kind === "game" && e.with === "board") ?? [];
  return (
    <div class="way">
      <h3>Have one laid out for you</h3>
      <p>A new board each time, with every hole proved to play to its par.</p>
      <div class="row">
        <Select
          label="Game"
          value={request.value.game}
          options={games.map((game) => named(game.name))}
          onPick={(game) => choose({ game })}
        />
        <Select
          label="Holes"
          value={String(request.value.holes)}
          options={["1", "3", "6", "9", "18"].map(named)}
          onPick={(holes) => choose({ holes: Number(holes) })}
        />
        <Select
          label="Difficulty"
          value={request.value.difficulty}
          options={["easy", "medium", "hard"].map(named)}
          onPick={(difficulty) => choose({ difficulty })}
        />
        <button type="button" disabled={isBusy.value} onClick={generate}>
          <Icon name="wand" />
          {isBusy.value ? "Laying it out…" : "Generate"}
        </button>
      </div>
    </div>
  );
}
