// Printing: each layout's real pages, and its PDF.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ask, complain, messageOf } from "./backend/ask";
import { download, fromBase64 } from "./files";
import { Icon, Select, Sentence, Tick } from "./parts";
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

export function Print({ desk: { doc, findings, match } }: { desk: Desk }) {
  const layout = useSignal<Layout>("card");
  const options = useSignal({
    paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4",
    expected: false,
    low_ink: false,
  });
  const pages = useSignal<string[]>([]);
  const trouble = useSignal<string | null>(null);
  const isBusy = useSignal(true);
  const course = findings.solved.value;
  const round = layout.value === "round" ? match.saved.value : null;
  const question = (kind: string) =>
    ask("pages", {
      course: course ?? doc.course.value,
      tee: findings.tee.value,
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
    void question("png")
      .catch(messageOf)
      .then((found) => {
        if (!isWanted) return;
        [pages.value, trouble.value] = typeof found === "string" ? [[], found] : [found, null];
        isBusy.value = false;
      });
    return () => {
      isWanted = false;
    };
  }, [course, round, layout.value, options.value]);
  const save = async () => {
    const [pdf = ""] = await question("pdf");
    download(`${stemOf(doc.path.value)}-${layout.value}.pdf`, fromBase64(pdf), "application/pdf");
  };
  const choose = (change: Partial<typeof options.value>) => {
    options.value = { ...options.value, ...change };
  };
  const played = match.saved.value ? { round: ["Your round", "The card, filled in."] } : {};
  const isBroken = !findings.isSound && !findings.isWorking;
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
