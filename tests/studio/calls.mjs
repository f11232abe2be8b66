// Calls functions of the page's source with no browser. Standard input has a list of calls, each a
// name and its arguments, and standard output gets each one's result or error.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const studio = new URL("../../studio/", import.meta.url);
const { buildSync } = createRequire(studio)("esbuild");
const modules = ["share", "text/changes", "backend/browser"];
const contents = modules.map((name) => `export * from "./src/${name}";`).join("");
const stdin = { contents, resolveDir: fileURLToPath(studio) };
const [built] = buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles;
const page = await import(`data:text/javascript,${encodeURIComponent(built.text)}`);

/** The files that the static site finds in a browser whose storage holds these items. */
async function filesIn(items) {
  const value = { ...items, getItem: (key) => items[key] ?? null };
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
  globalThis.fetch = () => new Promise(() => {});
  const backend = new page.BrowserBackend();
  const files = {};
  for (const path of (await backend.ask("list", {})).result) {
    files[path] = (await backend.ask("read", { path })).result;
  }
  return files;
}

const answers = [];
for (const [name, ...given] of JSON.parse(readFileSync(0, "utf8"))) {
  try {
    answers.push({ result: await { ...page, filesIn }[name](...given) });
  } catch (error) {
    answers.push({ error: error.message });
  }
}
console.log(JSON.stringify(answers));
