// Runs extension.js against stand-ins for VS Code and its client library.

const assert = require("node:assert/strict");
const Module = require("node:module");
const os = require("node:os");
const { test } = require("node:test");

const happened = [];
const commands = {};
let setting = "golfc";

class LanguageClient {
  constructor(id, name, server) {
    this.server = server;
  }
  async start() {
    if (this.server.command === "missing") throw new Error("ENOENT");
    this.running = true;
    happened.push(`start ${this.server.command} ${this.server.args}`);
  }
  isRunning() {
    return this.running;
  }
  async dispose() {
    happened.push("stop");
  }
}

const standIns = {
  "vscode-languageclient/node": { LanguageClient },
  vscode: {
    workspace: { getConfiguration: () => ({ get: () => setting }), onDidChangeConfiguration() {} },
    commands: { registerCommand: (name, run) => (commands[name] = run) },
    window: { showErrorMessage: async (message) => void happened.push(message) },
  },
};
const load = Module._load;
Module._load = (name, ...rest) => standIns[name] ?? load(name, ...rest);

test("it starts the program in the setting, and says when it cannot", async () => {
  await require("../extension.js").activate({ subscriptions: [] });
  for (setting of ["missing", "~/bin/golfc"]) await commands["golfc.restart"]();
  assert.deepEqual(happened, [
    "start golfc lsp",
    "stop",
    '"missing" could not be started. Install golfc, or give its full path.',
    `start ${os.homedir()}/bin/golfc lsp`,
  ]);
});
