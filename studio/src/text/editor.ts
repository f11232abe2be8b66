// The text pane: CodeMirror, set up for .golf text. What it knows of golf comes from language.ts.
import { closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import {
  type ChangeSet,
  Compartment,
  EditorState,
  StateEffect,
  StateField,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";

export const languageSlot = new Compartment();

/** Decorations that keep their places as the text changes, until `set` replaces them. */
export function decorationLayer() {
  const set = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, change) =>
      change.effects.find((effect) => effect.is(set))?.value ?? old.map(change.changes),
    provide: (own) => EditorView.decorations.from(own),
  });
  return { set, field };
}

const changed = decorationLayer();
const CHANGED = Decoration.mark({ class: "changed" });

/** Scrolls to what a control has changed and marks it, which is how the text is learnt. */
export function showing(changes: ChangeSet): StateEffect<unknown>[] {
  const ranges: [number, number][] = [];
  changes.iterChangedRanges((_from, _to, from, to) => ranges.push([from, to]));
  const marks = ranges.filter(([from, to]) => from < to).map((range) => CHANGED.range(...range));
  return [
    changed.set.of(Decoration.set(marks)),
    EditorView.scrollIntoView(ranges[0]?.[0] ?? 0, { y: "nearest", yMargin: 40, x: "nearest" }),
  ];
}

export function makeEditor(text: string, onChange: (update: ViewUpdate) => void): EditorView {
  const extensions = [
    history(),
    lineNumbers(),
    lintGutter(),
    drawSelection(),
    highlightActiveLine(),
    bracketMatching(),
    closeBrackets(),
    changed.field,
    languageSlot.of([]),
    EditorState.languageData.of(() => [
      { commentTokens: { line: "#" }, closeBrackets: { brackets: ["(", "{"] }, wordChars: "-" },
    ]),
    // Tab is left alone, so that the keyboard can always leave the text.
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
    EditorView.contentAttributes.of({ "aria-label": "The course's text" }),
    // A map's rows must not be wrapped.
    EditorView.contentAttributes.compute(["doc"], ({ doc }) => ({
      class: doc.toString().includes('"""') ? "" : "cm-lineWrapping",
    })),
    EditorView.updateListener.of((update) => update.docChanged && onChange(update)),
  ];
  return new EditorView({ doc: text, extensions });
}
