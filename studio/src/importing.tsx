// Importing: whatever is dropped, pasted or picked. It may be a course, a round, a card or a map.
import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ask, cancel, complain, messageOf, notify, slowQuestions } from "./backend/ask";
import { toBase64 } from "./files";
import type { Made } from "./messages";
import { Dialog, named, Select, Sentence, Tick } from "./parts";
import { Match } from "./play/match";
import { desk, go, hello, library, placeOf, startCourse } from "./studio";
import { create, fileNameFor, stemOf } from "./text/saving";

const MOST_BYTES = 64 * 1024 * 1024;
const COURSE = /^\s*course\s+["“](.*?)["”]/im;
const ROUND = /^\s*\{[\s\S]{0,300}"kind"\s*:\s*"golfc-round"/;

const card = signal<{ name: string; data: string } | null>(null);

export function receive(files: File[]): void {
  take(files).catch(complain);
}

export function receiveText(text: string): void {
  const title = COURSE.exec(text)?.[1];
  receive([new File([text], title === undefined ? "pasted card.txt" : fileNameFor(title))]);
}

export function startMade({ text }: Made): Promise<void> {
  return startCourse(fileNameFor(COURSE.exec(text)?.[1] ?? ""), () => text);
}

async function take(files: File[]): Promise<void> {
  let place = "";
  for (const file of files) {
    if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than the limit of 64 MB.`);
    const { name } = file;
    const data = await toBase64(file);
    if (/\.golf(\.txt)?$/i.test(name)) {
      const text = await ask("decode", { name, data });
      const wanted = `${stemOf(name.replace(/\.txt$/i, ""))}.golf`;
      const isHere = (await ask("read", { path: wanted })) === text;
      const path = isHere ? wanted : (await create(wanted, () => text)).path;
      if (path !== wanted) notify(`There is another ${wanted} here, so this one is ${path}.`);
      if (!place || COURSE.test(text)) place = placeOf("file", path);
    } else if (ROUND.test((await file.slice(0, 400).text()).replaceAll(/[\0\ufffd]/g, ""))) {
      await resume(await ask("decode", { name, data }));
    } else {
      card.value = { name, data };
    }
  }
  if (place) go(place);
}

/** A saved round holds its course, so it can be played at any desk. */
async function resume(round: string): Promise<void> {
  await ask("play", { round, act: "resume" });
  const place = desk.value?.place ?? "example=old-course";
  const match = desk.value?.match ?? new Match(hello.value?.key ?? "", place);
  const question = "Put aside the round that you are playing, and open this one?";
  if (match.isUnderWay && !confirm(question)) return;
  match.adopt(round);
  go(place, "play");
}

export function Importing() {
  return card.value && <ImportDialog key={card.value.data} {...card.value} />;
}

function ImportDialog({ name, data }: { name: string; data: string }) {
  const isMap = /\.(osm|geojson)$/i.test(name);
  const choices = useSignal({
    game: isMap ? "living-room-golf" : "golf-dice",
    which: "",
    guess_pars: false,
  });
  const outcome = useSignal<Made | string | null>(null);
  const choose = (change: Partial<typeof choices.value>) => {
    choices.value = { ...choices.value, ...change };
  };
  useEffect(() => {
    const asked = choices.value;
    outcome.value = null;
    void ask("convert", { name, data, ...asked })
      .catch(messageOf)
      .then((found) => {
        if (asked === choices.value) outcome.value = found;
      });
    // A large map takes a while, and whatever is asked next would have to wait for it.
    return () => {
      if (!outcome.value && slowQuestions.value) cancel();
    };
  }, [choices.value]);
  const close = () => {
    card.value = null;
  };
  const games = library.value?.shipped.filter((each) => each.kind === "game") ?? [];
  const made = typeof outcome.value === "object" ? outcome.value : null;
  return (
    <Dialog title={`A course from ${name}`} onClose={close}>
      <div class="row">
        <Select
          label="Game"
          value={choices.value.game}
          options={games.map((game) => named(game.name))}
          onPick={(game) => choose({ game })}
        />
        <label class="labelled">
          <span>Which course</span>
          <input
            placeholder="If it has several"
            onChange={(event) => choose({ which: event.currentTarget.value })}
          />
        </label>
        <Tick
          label="Work out missing pars"
          on={choices.value.guess_pars}
          onTick={(guess_pars) => choose({ guess_pars })}
        />
      </div>
      <div class="account" role="status">
        {made ? (
          made.account.map((line) => (
            <p key={line} class={line.startsWith(" ") ? "item" : "heading"}>
              <Sentence text={line} />
            </p>
          ))
        ) : (
          <p class={outcome.value ? "refused" : "soft"}>
            <Sentence text={String(outcome.value ?? "Reading it…")} />
          </p>
        )}
      </div>
      <footer>
        <button
          type="button"
          class="primary"
          disabled={!made}
          onClick={() => made && startMade(made).then(close, complain)}
        >
          Make the course
        </button>
      </footer>
    </Dialog>
  );
}
