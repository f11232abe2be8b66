// The design view: the figures above, the controls beside the text, and the mistakes beneath.
import { formatDocument } from "@codemirror/lsp-client";
import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { backend } from "../backend/ask";
import { languageServer } from "../backend/status";
import { Tick } from "../parts";
import type { Desk } from "../studio";
import { Card, Strip } from "./figures";
import { Holes } from "./holes";
import { Mistakes } from "./mistakes";
import { Paint } from "./paint";
import { Rules } from "./rules";
import { isWide, tab } from "./tabs";

const PANELS = { Paint, Holes, Rules, Card };
const wantsText = signal(true);

export function Design({ desk }: { desk: Desk }) {
  const outline = desk.findings.outline.value;
  const tabs = [...(outline?.on_board ? ["Paint"] : []), "Holes", "Rules", "Card"];
  if (!isWide.value) tabs.push("Text");
  // On a small screen, the text is all that there is to show until it has been read.
  const usual = outline || isWide.value ? tabs[0] : "Text";
  const shown = tabs.find((each) => each === tab.value) ?? usual;
  const Panel = PANELS[shown as keyof typeof PANELS];
  const hasText = isWide.value ? wantsText.value || tab.value === "Text" : shown === "Text";

  useEffect(() => {
    backend.prepare();
    const shortcut = (event: KeyboardEvent) => {
      const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
      const isTyping = (event.target as Element).matches("input:not([type]), .cm-content");
      // It is saved already, and the browser would offer to save the page.
      if (key === "s") event.preventDefault();
      if ((key !== "z" && key !== "y") || isTyping) return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? desk.doc.redo : desk.doc.undo)();
    };
    addEventListener("keydown", shortcut);
    return () => removeEventListener("keydown", shortcut);
  }, [desk]);

  return (
    <main class="design">
      <Strip desk={desk} />
      <div class="tabs">
        <nav aria-label="Tools">
          {tabs.map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === shown}
              onClick={() => {
                tab.value = name;
              }}
            >
              {name}
            </button>
          ))}
        </nav>
        {isWide.value && (
          <Tick
            label="Show the text"
            on={hasText}
            onTick={(on) => {
              wantsText.value = on;
              tab.value = shown ?? null;
            }}
          />
        )}
        {hasText && (
          <button
            type="button"
            class="plain"
            disabled={!languageServer.value}
            onClick={() => formatDocument(desk.doc.view)}
          >
            Tidy
          </button>
        )}
      </div>
      <div class="panes">
        {Panel && (
          <section class="panel" aria-label={shown}>
            {outline ? (
              <Panel desk={desk} outline={outline} />
            ) : (
              <p class="empty">
                {desk.findings.isWorking
                  ? "Reading the course…"
                  : "The text has no course to show."}
              </p>
            )}
          </section>
        )}
        <TextPane desk={desk} isShown={hasText} />
      </div>
      <Mistakes desk={desk} />
    </main>
  );
}

function TextPane({ desk, isShown }: { desk: Desk; isShown: boolean }) {
  const own = useRef<HTMLElement>(null);
  useLayoutEffect(() => own.current?.replaceChildren(desk.doc.view.dom), [desk]);
  return <section class="text" aria-label="Text" hidden={!isShown} ref={own} />;
}
