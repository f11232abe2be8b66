// The page: its masthead, its three views, and the notices that float over them.
import { useSignal } from "@preact/signals";
import { render } from "preact";
import { useEffect } from "preact/hooks";
import { cancel, complain, isInBrowser, notices, slowQuestions } from "./backend/ask";
import { isStopped, loading } from "./backend/status";
import { Design } from "./design/design";
import { download } from "./files";
import { Importing, receive } from "./importing";
import { capitalised, Dialog, Icon, Sentence, Tool } from "./parts";
import { Play } from "./play/play";
import { Print } from "./print";
import { packed } from "./share";
import { Start } from "./start";
import { begin, type Desk, desk, hello, isRouted, VIEWS, view } from "./studio";
import { stemOf } from "./text/saving";

const VIEW_OF = { design: Design, play: Play, print: Print };

function App() {
  const open = desk.value;
  const Shown = VIEW_OF[view.value];
  const played = view.value === "play" ? open?.match.round.value?.outline.title : undefined;
  const title =
    open && (played ?? open.findings.outline.value?.title ?? stemOf(open.doc.path.value));
  useEffect(() => {
    document.title = title ? `${title} · golfc studio` : "golfc studio";
  }, [title]);
  return (
    <>
      {open && <Masthead desk={open} title={title ?? ""} />}
      {open ? <Shown desk={open} /> : isRouted.value && <Start />}
      <Importing />
      <Notices />
    </>
  );
}

function Masthead({ desk, title }: { desk: Desk; title: string }) {
  const { doc } = desk;
  const link = useSignal<string | null>(null);
  const share = async () => {
    link.value = `${location.href.split("#")[0]}#shared=${await packed(doc.course.value)}`;
  };
  return (
    <header class={`masthead in-${view.value}`}>
      <a class="home" href="#start" title="All courses">
        <img src="emblem.svg" alt="All courses" />
      </a>
      <div class="titles">
        <h1>{title}</h1>
        <p id="saving">{saving(desk)}</p>
      </div>
      <nav aria-label="Views">
        {VIEWS.map((each) => (
          <a
            key={each}
            href={`#${desk.place}&view=${each}`}
            aria-current={each === view.value ? "page" : undefined}
          >
            <Icon name={each} />
            {capitalised(each)}
          </a>
        ))}
      </nav>
      <div class="tools">
        {view.value === "design" && (
          <>
            <Tool icon="undo" label="Undo" disabled={!doc.depths.value.undo} onClick={doc.undo} />
            <Tool icon="redo" label="Redo" disabled={!doc.depths.value.redo} onClick={doc.redo} />
          </>
        )}
        <Tool icon="save" label="Save to a file" onClick={() => saveToFiles(desk)} />
        {isInBrowser && <Tool icon="share" label="Share" onClick={() => share().catch(complain)} />}
      </div>
      {link.value && (
        <Sharing
          link={link.value}
          onClose={() => {
            link.value = null;
          }}
        />
      )}
    </header>
  );
}

function saving({ doc }: Desk): string {
  if (doc.isUnsaved) return doc.trouble.value ? "Not saved" : "Saving…";
  if (doc.stored.value === null) return "Change anything to get your own copy";
  return `Saved ${hello.value?.folder ? "as" : "in this browser as"} ${doc.path.value}`;
}

function saveToFiles({ doc }: Desk): void {
  for (const [path, text] of Object.entries(doc.course.value.files)) {
    download(`${stemOf(path)}.golf`, text);
  }
}

function Sharing({ link, onClose }: { link: string; onClose: () => void }) {
  const said = useSignal("");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      said.value = "Copied.";
    } catch {
      said.value = "This browser would not copy it. Select the link and copy it yourself.";
    }
  };
  return (
    <Dialog title="Share this course" onClose={onClose}>
      <p>
        The whole course is in the link, as it is now, and no server sees it. It opens ready to
        play.
      </p>
      <input aria-label="Link" readOnly value={link} onFocus={(e) => e.currentTarget.select()} />
      <footer>
        <span role="status">{said.value}</span>
        <button type="button" class="primary" onClick={copy}>
          Copy the link
        </button>
      </footer>
    </Dialog>
  );
}

function Notices() {
  const doc = desk.value?.doc;
  const kept = doc?.isUnsaved ? " Your changes are kept in this browser until then." : "";
  const trouble = isStopped.value
    ? `The studio has been stopped. Start it again, and open the address that it prints.${kept}`
    : doc?.isUnsaved && doc.trouble.value && `Not saved. ${doc.trouble.value}`;
  const dismiss = (text: string) => {
    notices.value = notices.value.filter((each) => each !== text);
  };
  return (
    <div class="notices" role="status">
      {loading.value ? (
        <p class="working">
          {loading.value.words}
          <progress aria-label="Loading" value={loading.value.share} />
        </p>
      ) : (
        slowQuestions.value > 0 && (
          <p class="working">
            Working it out…
            <button type="button" onClick={cancel}>
              Cancel
            </button>
          </p>
        )
      )}
      {trouble && (
        <p>
          <span>{trouble}</span>
          {doc && (
            <Tool
              icon="save"
              label="Save to a file"
              onClick={() => saveToFiles(desk.value as Desk)}
            />
          )}
        </p>
      )}
      {notices.value.map((text) => (
        <p key={text}>
          <span>
            <Sentence text={text} />
          </span>
          <Tool icon="close" label="Dismiss" onClick={() => dismiss(text)} />
        </p>
      ))}
    </div>
  );
}

addEventListener("beforeunload", (event) => {
  const doc = desk.value?.doc;
  if (doc?.isUnsaved && (doc.trouble.value || isStopped.value)) event.preventDefault();
});
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
// Before the text pane sees it, which would put the file's text into the course.
addEventListener(
  "drop",
  (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    receive([...event.dataTransfer.files]);
  },
  true,
);

render(<App />, document.getElementById("app") as HTMLElement);
begin().catch(complain);
