// What hovering would say, for the keyboard or a finger. It stays until the cursor leaves.
import type { Extension, Transaction } from "@codemirror/state";
import { activateHover, EditorView, hasHoverTooltips, keymap } from "@codemirror/view";

function leaves(change: Transaction, at: number): boolean {
  return change.docChanged || (!!change.selection && Math.abs(change.selection.main.head - at) > 1);
}

export function explaining(): Extension {
  let awaited: number | null = null;
  const explain = (view: EditorView, at: number) => {
    awaited = at;
    activateHover(view, at, 1, { until: (change) => leaves(change, at) });
    return true;
  };
  return [
    keymap.of([{ key: "F1", run: (view) => explain(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      click(event, view) {
        if ((event as PointerEvent).pointerType !== "touch") return;
        explain(view, view.posAtCoords(event, false));
      },
    }),
    // CodeMirror drops an answer on its way at any update, even new highlighting, so ask again.
    EditorView.updateListener.of(({ view, state, transactions }) => {
      const at = awaited;
      awaited = null;
      if (at === null || hasHoverTooltips(state)) return;
      if (!transactions.some((change) => leaves(change, at))) explain(view, at);
    }),
  ];
}
