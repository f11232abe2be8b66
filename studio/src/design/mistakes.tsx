// Mistakes: a bar that never changes size, and a list that opens over the page.
import { useSignal } from "@preact/signals";
import type { Mistake } from "../messages";
import { counted, Icon, Sentence } from "../parts";
import type { Desk } from "../studio";
import { tab } from "./tabs";

export function Mistakes({ desk: { doc, findings } }: { desk: Desk }) {
  const isOpen = useSignal(false);
  const placed = findings.mistakes.value;
  const found = placed?.found ?? [];
  const errors = found.filter((each) => each.severity === "error").length;
  const failure = findings.failure.value;
  const [first] = found;
  const counts = [
    errors ? counted(errors, "mistake") : "",
    found.length > errors ? counted(found.length - errors, "warning") : "",
  ];
  const summary = counts.filter(Boolean).join(", ");

  const show = ({ span }: Mistake) => {
    if (!span || !placed) return;
    const [anchor = 0, head = 0] = span.map(placed.at);
    if (doc.view.dom.offsetParent === null) tab.value = "Text";
    isOpen.value = false;
    setTimeout(() => {
      doc.view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
      doc.view.focus();
    });
  };
  const buttons = (mistake: Mistake) => (
    <>
      {mistake.fix && (
        <button
          type="button"
          disabled={findings.isWorking}
          onClick={() => mistake.fix && doc.change([mistake.fix])}
        >
          Fix
        </button>
      )}
      {mistake.span && (
        <button type="button" onClick={() => show(mistake)}>
          Show
        </button>
      )}
    </>
  );

  const state = failure ? "warning" : (first?.severity ?? "tick");
  return (
    <footer
      id="mistakes"
      class={`mistakes ${state === "tick" ? "" : state}`}
      aria-busy={findings.isWorking}
    >
      {isOpen.value && first && (
        <ul>
          {found.map((mistake, at) => (
            <li key={at} class={mistake.severity}>
              <Icon name={mistake.severity} />
              <p>
                <b>
                  {mistake.where}: <Sentence text={mistake.message} />
                </b>{" "}
                <Sentence text={mistake.hint ?? ""} />
              </p>
              {buttons(mistake)}
            </li>
          ))}
        </ul>
      )}
      <button
        type="button"
        class="summary"
        aria-expanded={isOpen.value && !!first}
        onClick={() => {
          isOpen.value = !isOpen.value && !!first;
        }}
      >
        <Icon name={state} />
        <span role="status">
          {failure ? (
            `The figures are out of date. ${failure}`
          ) : first ? (
            <>
              <b>{summary}.</b> <Sentence text={first.message} />
            </>
          ) : placed ? (
            "No mistakes"
          ) : (
            "Checking…"
          )}
        </span>
      </button>
      {failure ? (
        <button type="button" onClick={findings.retry}>
          Try again
        </button>
      ) : (
        first && !isOpen.value && buttons(first)
      )}
    </footer>
  );
}
