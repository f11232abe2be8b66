// Calls functions of the page's source with no browser. Standard input has a list of calls, each a
// name and its arguments, and standard output gets each one's result or error.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const studio = new URL("../../studio/", import.meta.url);
const { buildSync } = createRequire(studio)("esbuild");
const contents = 'export * from "./src/share"; export * from "./src/text/changes";';
const stdin = { contents, resolveDir: fileURLToPath(studio) };
const [built] = buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles;
const page = await import(`data:text/javascript,${encodeURIComponent(built.text)}`);

const answers = [];
for (const [name, ...given] of JSON.parse(readFileSync(0, "utf8"))) {
  try {
    answers.push({ result: await page[name](...given) });
  } catch (error) {
    answers.push({ error: error.message });
  }
}
console.log(JSON.stringify(answers));
