// The language client: highlighting, mistakes and their fixes, completion, hover, hints and format.
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import {
  formatKeymap,
  hoverTooltips,
  LSPClient,
  LSPPlugin,
  serverCompletion,
} from "@codemirror/lsp-client";
import type { Text } from "@codemirror/state";
import { Decoration, EditorView, keymap, WidgetType } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import type * as lsp from "vscode-languageserver-protocol";
import { backend } from "../backend/ask";
import { languageServer } from "../backend/status";
import type { CourseDocument } from "./document";
import { decorationLayer, languageSlot } from "./editor";
import { explaining } from "./explaining";

const SYNC_MS = 120;
const TIMEOUT_MS = 600_000;
const tokens = decorationLayer();
const hints = decorationLayer();

class HintWidget extends WidgetType {
  constructor(readonly label: string) {
    super();
  }

  override eq(other: HintWidget): boolean {
    return other.label === this.label;
  }

  toDOM(): HTMLElement {
    const element = document.createElement("span");
    element.className = "inlay";
    element.textContent = this.label;
    element.setAttribute("aria-hidden", "true");
    return element;
  }
}

function offset(doc: Text, { line, character }: lsp.Position): number {
  const found = doc.line(Math.min(line + 1, doc.lines));
  return Math.min(found.from + character, found.to);
}

function stretch(doc: Text, range: lsp.Range) {
  return { from: offset(doc, range.start), to: offset(doc, range.end) };
}

/** Keeps a document on the language server, across restarts of either. Gives the way to stop. */
export function followLanguage(doc: CourseDocument): () => void {
  return effect(() => {
    const uri = `studio:${encodeURIComponent(doc.path.value)}`;
    return languageServer.value ? untracked(() => new LanguageClient(doc, uri).start()) : undefined;
  });
}

class LanguageClient {
  private readonly client: LSPClient;
  private readonly view: EditorView;
  private isLive = true;
  private timer = 0;

  constructor(
    private readonly doc: CourseDocument,
    private readonly uri: string,
  ) {
    this.view = doc.view;
    const fixes = { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } };
    this.client = new LSPClient({
      timeout: TIMEOUT_MS,
      notificationHandlers: {
        "textDocument/publishDiagnostics": (_, params) => {
          void this.showMistakes(params);
          return true;
        },
        // It speaks only of a solve that failed, which the figures have already said.
        "window/showMessage": () => true,
      },
      extensions: [
        { clientCapabilities: { textDocument: { codeAction: fixes } } },
        serverCompletion(),
        hoverTooltips(),
        keymap.of(formatKeymap),
        explaining(),
        tokens.field,
        hints.field,
        EditorView.updateListener.of((update) => update.docChanged && this.soon()),
      ],
    });
  }

  start(): () => void {
    this.client.connect({
      send: (message) => backend.tell(message),
      subscribe: (handler) => {
        // Answers to the last client may still be on their way.
        backend.hear = (message) => {
          if (!JSON.parse(message).result?.capabilities) return;
          backend.hear = handler;
          handler(message);
        };
      },
      unsubscribe: () => {
        backend.hear = () => {};
      },
    });
    const stopLibraries = effect(() => {
      this.client.notification("golf/libraries", this.doc.libraries.value);
      this.soon();
    });
    // Not at once, since this may be in the middle of an update to the view.
    queueMicrotask(() => {
      const plugin = this.client.plugin(this.uri, "golf");
      if (this.isLive) this.view.dispatch({ effects: languageSlot.reconfigure(plugin) });
    });
    return () => {
      this.isLive = false;
      clearTimeout(this.timer);
      stopLibraries();
      this.client.disconnect();
    };
  }

  private soon(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(async () => {
      await this.client.initializing;
      if (!this.isLive) return;
      this.client.sync();
      void this.highlight();
      void this.showAverages();
    }, SYNC_MS);
  }

  /** Null if the text has changed meanwhile, since the answer's places would be wrong. */
  private async request<Result>(method: string, params: object): Promise<Result | null> {
    const before = this.view.state.doc;
    const whole = { textDocument: { uri: this.uri }, ...params };
    const result = await this.client.request<object, Result>(method, whole).catch(() => null);
    return this.isLive && this.view.state.doc === before ? result : null;
  }

  private get everywhere(): lsp.Range {
    const end = { line: this.view.state.doc.lines, character: 0 };
    return { start: { line: 0, character: 0 }, end };
  }

  private async highlight(): Promise<void> {
    const found = await this.request<lsp.SemanticTokens>("textDocument/semanticTokens/full", {});
    if (!found) return;
    const kinds = this.client.serverCapabilities?.semanticTokensProvider?.legend.tokenTypes ?? [];
    const marks = [];
    const at = { line: 0, character: 0 };
    for (let next = 0; next < found.data.length; next += 5) {
      const [down = 0, across = 0, length = 0, kind = 0] = found.data.slice(next, next + 4);
      at.line += down;
      at.character = across + (down ? 0 : at.character);
      const from = offset(this.view.state.doc, at);
      marks.push(Decoration.mark({ class: `token-${kinds[kind]}` }).range(from, from + length));
    }
    this.view.dispatch({ effects: tokens.set.of(Decoration.set(marks)) });
  }

  private async showAverages(): Promise<void> {
    const range = this.everywhere;
    const found = await this.request<lsp.InlayHint[]>("textDocument/inlayHint", { range });
    if (!found) return;
    const widgets = found.map(({ label, position }) =>
      Decoration.widget({ widget: new HintWidget(String(label)), side: 1 }).range(
        offset(this.view.state.doc, position),
      ),
    );
    this.view.dispatch({ effects: hints.set.of(Decoration.set(widgets, true)) });
  }

  private async showMistakes(said: lsp.PublishDiagnosticsParams): Promise<void> {
    const isCurrent =
      said.version === this.client.workspace.getFile(said.uri)?.version &&
      LSPPlugin.get(this.view)?.unsyncedChanges.empty;
    if (!isCurrent) return;
    const params = { range: this.everywhere, context: { diagnostics: [] } };
    const fixes = await this.request<lsp.CodeAction[]>("textDocument/codeAction", params);
    if (!fixes) return;
    const text = this.view.state.doc;
    const shown = said.diagnostics.map((found): Diagnostic => {
      const own = fixes.filter(
        (fix) => JSON.stringify(fix.diagnostics?.[0]) === JSON.stringify(found),
      );
      const actions = own.map((fix) => ({
        name: fix.title,
        apply: () => {
          const edits = fix.edit?.changes?.[this.uri] ?? [];
          if (this.view.state.doc !== text) return;
          this.doc.change(edits.map((e) => ({ ...stretch(text, e.range), insert: e.newText })));
        },
      }));
      const severity = found.severity === 2 ? "warning" : "error";
      return { ...stretch(text, found.range), severity, message: String(found.message), actions };
    });
    this.view.dispatch(setDiagnostics(this.view.state, shown));
  }
}
