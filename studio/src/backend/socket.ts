// The backend for `golfc studio`: a socket to the server, opened again whenever it drops.
import type { Backend, Reply } from "../messages";
import { isStopped, languageServer, refused } from "./status";
import { keep, recall } from "./storage";

const RETRY_MS = 1000;
const STOPPED = refused("stopped", "The studio has been stopped.", "Start it again to go on.");

export class SocketBackend implements Backend {
  hear = (_: string) => {};
  private socket!: WebSocket;
  private opened!: Promise<void>;
  private waiting = new Map<number, (reply: Reply) => void>();
  private count = 0;
  private key: string | null = null;

  constructor() {
    this.connect(new URLSearchParams(location.search).get("token") ?? "");
  }

  async ask(ask: string, details: unknown): Promise<Reply> {
    await this.opened;
    if (this.socket.readyState !== WebSocket.OPEN) return STOPPED;
    const id = ++this.count;
    this.socket.send(JSON.stringify({ id, ask, details }));
    return new Promise((resolve) => this.waiting.set(id, resolve));
  }

  prepare(): void {}

  tell(lsp: string): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify({ lsp }));
  }

  private connect(token: string): void {
    this.socket = new WebSocket(`ws://${location.host}/socket?token=${encodeURIComponent(token)}`);
    this.opened = new Promise((resolve) => {
      this.socket.onopen = () => {
        resolve();
        void this.greet(token);
      };
      this.socket.onclose = () => {
        resolve();
        isStopped.value = true;
        languageServer.value = 0;
        for (const answer of this.waiting.values()) answer(STOPPED);
        this.waiting.clear();
        // A restarted studio has a new token, which the first tab to open it passes on.
        setTimeout(() => this.connect(recall(`${this.key}:token`) ?? token), RETRY_MS);
      };
    });
    this.socket.onmessage = ({ data }) => {
      const { id, answer, lsp } = JSON.parse(data);
      if (lsp) return this.hear(lsp);
      this.waiting.get(id)?.(answer);
      this.waiting.delete(id);
    };
  }

  private async greet(token: string): Promise<void> {
    const hello = await this.ask("hello", {});
    if ("error" in hello) return;
    this.key = (hello.result as { key: string }).key;
    keep(`${this.key}:token`, token);
    history.replaceState(null, "", `?token=${encodeURIComponent(token)}${location.hash}`);
    isStopped.value = false;
    languageServer.value = ++this.count;
  }
}
