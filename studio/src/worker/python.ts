// The Python worker: Pyodide, with golfc's session in it. Each package is fetched when first needed.
import type { loadPyodide, PyodideInterface } from "pyodide";
import { cachePrefix, type FromWorker, type Part, type Site, type ToWorker } from "./site";

/** golfc/studio/browser.py. */
interface Host {
  lacking: string | undefined;
  start_language(send: (text: string) => void, solve: (task: string) => Promise<unknown>): void;
  answer(ask: string, details: string): string | undefined;
  run(task: string): string | undefined;
  receive(message: string): void;
  refusal(reason: string): string;
}

const PACKAGES = "/packages";
const post = (message: FromWorker) => postMessage(message);
const loaded = new Set<Part>();
const solving = new Map<number, (reply: string | null) => void>();
let solves = 0;
let site: Site;
let python: PyodideInterface;
let host: Host;
let turn: Promise<unknown> = Promise.resolve();

/** From the cache if it is there, since the service worker may not yet be in charge. */
async function fetchPart(part: Part, progress: (bytes: number) => void): Promise<Uint8Array> {
  const name = cachePrefix(new URL(".", location.href).pathname) + site.version;
  const cache = await globalThis.caches?.open(name).catch(() => undefined);
  const kept = await cache?.match(part.file);
  const response = kept ?? (await fetch(part.file));
  if (!response.ok || !response.body) throw new Error(`${part.file} is missing from the site`);
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      progress(bytes);
      controller.enqueue(chunk);
    },
  });
  const data = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  if (data.byteLength !== part.bytes) throw new Error(`${part.file} came incomplete`);
  if (!kept) await cache?.put(part.file, new Response(data)).catch(() => {});
  const unpacked = new Blob([data]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

/** In a tar file, each file is a header of 512 bytes and then its content, padded likewise. */
function install(part: Part, tar: Uint8Array): void {
  const decoder = new TextDecoder();
  for (let at = 0; tar[at]; ) {
    const field = (start: number, length: number) =>
      decoder.decode(tar.subarray(at + start, at + start + length)).split("\0")[0] ?? "";
    const path = [PACKAGES, field(345, 155), field(0, 100)].filter(Boolean).join("/");
    const size = Number.parseInt(field(124, 12), 8);
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, tar.subarray(at + 512, at + 512 + size));
    at += 512 * (1 + Math.ceil(size / 512));
  }
  python.runPython("import importlib; importlib.invalidate_caches()");
  loaded.add(part);
}

/** Tries again after loading each package that it turns out to lack. */
async function withPackages<T>(attempt: () => T): Promise<T> {
  for (;;) {
    const result = attempt();
    const part = site.parts.find((each) => each.modules.includes(host.lacking ?? ""));
    if (!part || loaded.has(part)) return result;
    const say = (share: number) => post({ loading: { words: part.words, share } });
    say(0);
    try {
      install(part, await fetchPart(part, (bytes) => say((0.9 * bytes) / part.bytes)));
    } finally {
      post({ loading: null });
    }
  }
}

async function start(role: string): Promise<void> {
  const [core] = site.parts as [Part];
  let [fetched, steps] = [0, 0];
  const say = () => {
    post({
      loading: { words: core.words, share: 0.05 + (0.3 * fetched) / core.bytes + 0.3 * steps },
    });
  };
  say();
  const indexURL = new URL(`${site.runtime}/`, location.href).href;
  const pyodide: { loadPyodide: typeof loadPyodide } = await import(`${indexURL}pyodide.js`);
  const createPyodideModule = (await import(`${indexURL}pyodide.asm.js`)).default;
  const [started, data] = await Promise.all([
    pyodide.loadPyodide({
      indexURL,
      createPyodideModule,
      env: { PYTHONPATH: PACKAGES, PYTHONDONTWRITEBYTECODE: "1" },
    }),
    fetchPart(core, (bytes) => {
      fetched = bytes;
      say();
    }),
  ]);
  python = started;
  steps++;
  say();
  install(core, data);
  steps++;
  say();
  // Importing makes many objects and little garbage.
  python.runPython("import gc; gc.set_threshold(50_000)");
  host = python.pyimport("golfc.studio.browser").Host();
  if (role === "language") {
    const solve = (task: string) =>
      new Promise((resolve) => {
        solving.set(++solves, resolve);
        post({ solve: solves, task });
      });
    await withPackages(() => host.start_language((lsp) => post({ lsp }), solve));
  }
  post({ loading: null });
  post({ ready: true });
}

async function handle(message: ToWorker): Promise<void> {
  if ("site" in message) {
    site = message.site;
    await start(message.role);
  } else if ("lsp" in message) {
    host.receive(message.lsp);
  } else if ("solved" in message) {
    solving.get(message.solved)?.(message.reply);
    solving.delete(message.solved);
  } else {
    const work = () =>
      "task" in message ? host.run(message.task) : host.answer(message.ask, message.details);
    const answer = await withPackages(work).catch((error) => {
      // Anything but a failed fetch means that Python itself has broken.
      if (!host.lacking) throw error;
      return "task" in message ? undefined : host.refusal(String(error.message));
    });
    post({ id: message.id, answer: answer ?? null });
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  turn = turn.then(() => handle(data)).catch((error) => post({ failed: String(error) }));
});
