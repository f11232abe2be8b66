// Starts `golfc lsp`, and starts it again when its setting changes.

const os = require("node:os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;
// Restarts take their turn, so that two servers never run at once.
let restarting = Promise.resolve();

function program() {
  const path = vscode.workspace.getConfiguration("golfc").get("path").trim() || "golfc";
  return path.replace(/^~(?=[\\/])/, () => os.homedir());
}

async function start() {
  const command = program();
  const documentSelector = ["file", "untitled"].map((scheme) => ({ language: "golf", scheme }));
  client = new LanguageClient("golfc", "golfc", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    offerSetting(command);
  }
}

async function offerSetting(command) {
  const message = `"${command}" could not be started. Install golfc, or give its full path.`;
  if (await vscode.window.showErrorMessage(message, "Set the path")) {
    vscode.commands.executeCommand("workbench.action.openSettings", "golfc.path");
  }
}

async function stop() {
  if (client?.isRunning()) {
    // One that does not stop when asked is killed by the client.
    await client.dispose().catch(() => {});
  }
  client = undefined;
}

function restart() {
  restarting = restarting.then(stop).then(start);
  return restarting;
}

function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("golfc.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("golfc.path")) restart();
    }),
  );
  return restart();
}

module.exports = { activate, deactivate: stop };
