// Runs the grammar through the engine that VS Code highlights with.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const root = path.join(__dirname, "../../..");
const wasm = fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async () => require("../syntaxes/golf.tmLanguage.json"),
});
const loaded = registry.loadGrammar("source.golf");

async function highlight(text) {
  const grammar = await loaded;
  const tokens = [];
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    for (const { startIndex, endIndex, scopes } of result.tokens) {
      tokens.push([line.slice(startIndex, endIndex).trim(), scopes.at(-1)]);
    }
  }
  return { tokens, depth: state.depth };
}

const cases = [
  ['hole 1 "A # b" { PAR 4; yards 372 } # c', { hole: "storage", '"A # b"': "string", PAR: "keyword", yards: "keyword", 372: "constant", "# c": "comment" }],
  ["when red is yards-300 -> green in 2 via water", { when: "keyword", is: "keyword", "yards-300": "variable", green: "variable", via: "support" }],
  ["from green { green counts as 2 }", { from: "keyword", green: "variable", "counts as": "support" }],
  ["die c per hole = on,\n  over, add\nfrom tee {}", { die: "storage", "per hole": "storage", over: "variable", add: "variable", from: "keyword" }],
  ["die t = 2d6 # two\npars 4", { "2d6": "constant", "# two": "comment", pars: "keyword" }],
  ["game łąka “Żółw” extends golf-dice {", { łąka: "entity", "“Żółw”": "string", "golf-dice": "entity" }],
  ['map """\n #.}\n"""\ntee a = "1"', { "#.}": "string", tee: "keyword" }],
  ['may "Go" spend a, throw b, retake', { may: "support", spend: "support", throw: "support", retake: "support", a: "variable" }],
  ["when throw is 1 -> may counts as aim, retake in drift", { throw: "variable", may: "variable", aim: "variable", retake: "variable", drift: "variable" }],
  ["counter left per round = 6 / 2\nafter hole {}", { counter: "storage", "per round": "storage", "/": "keyword", "after hole": "keyword" }],
  ["from any { aim; drift 1 towards wind; drift 2 turning -1 }", { aim: "support", drift: "support", towards: "support", turning: "support" }],
  ['note "half typed\npar 4', { '"half typed': "string", par: "keyword" }],
];

for (const [text, wanted] of cases) {
  test(text.split("\n")[0], async () => {
    const { tokens } = await highlight(text);
    for (const [word, scope] of Object.entries(wanted)) {
      const found = tokens.filter(([typed]) => typed === word).map(([, name]) => name.split(".")[0]);
      assert.deepEqual([...new Set(found)], [scope], word);
    }
  });
}

test("every keyword of the language is known", () => {
  const language = fs.readFileSync(path.join(root, "grammar/golf.lark"), "utf8");
  const grammar = JSON.stringify(require("../syntaxes/golf.tmLanguage.json"));
  const known = grammar.replaceAll("\\\\s", " ").replace(/(\w*)(\w)\?(\w*)/g, "$1$3 $1$2$3");
  const keywords = [...language.matchAll(/"([a-z]+)"/g)].map((found) => found[1]);
  assert.ok(keywords.length > 50);
  assert.deepEqual(keywords.filter((word) => !new RegExp(`\\b${word}\\b`).test(known)), []);
});

test("nothing is left open at the end of a shipped file", async () => {
  const files = ["examples", "src/golfc/library"]
    .flatMap((folder) => fs.readdirSync(path.join(root, folder), { recursive: true }).map((name) => path.join(root, folder, name)))
    .filter((file) => file.endsWith(".golf"));
  assert.ok(files.length > 20);
  for (const file of files) {
    assert.equal((await highlight(fs.readFileSync(file, "utf8"))).depth, 1, file);
  }
});
