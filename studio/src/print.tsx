// Printing: each layout's real pages, and its PDF.
import { signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { ask, complain, messageOf } from "./backend/ask";
import { keep, recall } from "./backend/storage";
import { download, fromBase64, pickFiles, toBase64 } from "./files";
import { Icon, Select, Sentence, Tick, Tool } from "./parts";
import type { Desk } from "./studio";
import { stemOf } from "./text/saving";

// Each layout's name, what it is for, and the options that ask the workbench for it.
const LAYOUTS = {
  card: ["Scorecard", "One sheet, for four players.", {}],
  pocket: ["Pocket card", "Folds to fit a pocket.", { pocket: true }],
  kit: ["Whole kit", "The card, the rules and any boards.", { kit: true }],
  booklet: ["Booklet", "A hole to a page. Print on both sides, and fold.", { booklet: true }],
} as const;
type Layout = keyof typeof LAYOUTS | "round";
const DPI = 110;
const CLUB_GREEN = "#1c4a33";
const LOGO_BYTES = 5 * 1024 ** 2;

const options = signal({
  paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4",
  expected: false,
  low_ink: false,
  colour: CLUB_GREEN,
  author: "",
  ...recall<object>("printing"),
});
// Not kept in the browser, whose storage is small and is for unsaved work.
const logo = signal<{ name: string; data: string } | null>(null);

function choose(change: Partial<typeof options.value>): void {
  options.value = { ...options.value, ...change };
  keep("printing", options.value);
}

async function takeLogo([file]: File[]): Promise<void> {
  if (!file) return;
  if (file.size > LOGO_BYTES) throw new Error(`${file.name} is larger than the limit of 5 MB.`);
  logo.value = { name: file.name, data: await toBase64(file) };
}

export function Print({ desk: { doc, findings, match } }: { desk: Desk }) {
  const layout = useSignal<Layout>("card");
  const pages = useSignal<string[]>([]);
  const trouble = useSignal<string | null>(null);
  const isBusy = useSignal(true);
  const turn = useRef(Promise.resolve());
  const course = findings.solved.value;
  const round = layout.value === "round" ? match.saved.value : null;
  const question = (kind: string) =>
    ask("pages", {
      course: course ?? doc.course.value,
      whose: findings.whose.value,
      logo: logo.value?.data ?? null,
      round,
      kind,
      dpi: DPI,
      ...options.value,
      ...(layout.value === "round" ? {} : LAYOUTS[layout.value][2]),
    });
  useEffect(() => {
    if (!course) return;
    let isWanted = true;
    isBusy.value = true;
    // Setting a kit takes seconds, so what is out of date by its turn is never asked for.
    turn.current = turn.current.then(async () => {
      if (!isWanted) return;
      const found = await question("png").catch(messageOf);
      if (!isWanted) return;
      [pages.value, trouble.value] = typeof found === "string" ? [[], found] : [found, null];
      isBusy.value = false;
    });
    return () => {
      isWanted = false;
    };
  }, [course, round, layout.value, options.value, logo.value]);
  const save = async () => {
    const [pdf = ""] = await question("pdf");
    download(`${stemOf(doc.path.value)}-${layout.value}.pdf`, fromBase64(pdf), "application/pdf");
  };
  const played = match.saved.value ? { round: ["Your round", "The card, filled in."] } : {};
  const { isBroken } = findings;
  return (
    <main class="print">
      <aside>
        <fieldset>
          <legend>What to print</legend>
          {Object.entries({ ...LAYOUTS, ...played }).map(([key, [name, about]]) => (
            <label key={key} class="choice">
              <input
                type="radio"
                name="layout"
                checked={layout.value === key}
                onChange={() => {
                  layout.value = key as Layout;
                }}
              />
              <b>{name}</b>
              <span>{about}</span>
            </label>
          ))}
        </fieldset>
        <div class="row">
          <Select
            label="Paper"
            value={options.value.paper}
            options={[
              ["a4", "A4"],
              ["letter", "US Letter"],
            ]}
            onPick={(paper) => choose({ paper })}
          />
          <Tick
            label="Low ink"
            on={options.value.low_ink}
            onTick={(low_ink) => choose({ low_ink })}
          />
          <Tick
            label="Show each hole's average"
            on={options.value.expected}
            onTick={(expected) => choose({ expected })}
          />
        </div>
        <button
          type="button"
          class="primary"
          disabled={!course || !!trouble.value}
          onClick={() => save().catch(complain)}
        >
          <Icon name="save" />
          Download the PDF
        </button>
        <Look />
        {isBroken && (
          <p class="refused">
            The course has a mistake, which Design shows.
            {course && " This is the last version that worked."}
          </p>
        )}
      </aside>
      <section class="pages" aria-label="Pages" aria-busy={isBusy.value}>
        {trouble.value && (
          <p class="refused" role="alert">
            <Sentence text={trouble.value} />
          </p>
        )}
        {pages.value.map((page, at) => (
          <img
            key={at}
            alt={`Page ${at + 1} of ${pages.value.length}`}
            src={`data:image/png;base64,${page}`}
          />
        ))}
        {isBusy.value && !isBroken && !pages.value.length && <p>Setting the type…</p>}
      </section>
    </main>
  );
}

function Look() {
  const { colour, author } = options.value;
  return (
    <details class="look">
      <summary>Your own logo, colour and name</summary>
      <div class="row">
        <button
          type="button"
          onClick={() =>
            pickFiles(
              (files) => takeLogo(files).catch(complain),
              "image/png,image/jpeg,image/svg+xml",
            )
          }
        >
          <Icon name="open" />
          <span>{logo.value?.name ?? "Choose a logo"}</span>
        </button>
        {logo.value && (
          <Tool
            icon="close"
            label="Remove the logo"
            onClick={() => {
              logo.value = null;
            }}
          />
        )}
      </div>
      <div class="row">
        <label class="labelled">
          <span>Colour</span>
          <input
            type="color"
            value={colour}
            onChange={(event) => choose({ colour: event.currentTarget.value })}
          />
        </label>
        {colour !== CLUB_GREEN && (
          <Tool icon="undo" label="Back to green" onClick={() => choose({ colour: CLUB_GREEN })} />
        )}
      </div>
      <label class="labelled">
        <span>A line for the foot of each sheet</span>
        <input
          placeholder="Designed by…"
          defaultValue={author}
          onChange={(event) => choose({ author: event.currentTarget.value })}
        />
      </label>
    </details>
  );
}
