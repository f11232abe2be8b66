// Builds the page into the Python package. With --check, fails if what is there is not that.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const OUT = "../src/golfc/studio/page";
const NOTE = "Generated from studio/ by `npm run build`. Do not edit. See licences.txt.";

const built = await build({
  entryPoints: {
    studio: "src/main.tsx",
    look: "src/styles/index.css",
    python: "src/worker/python.ts",
    offline: "src/worker/offline.ts",
  },
  outdir: OUT,
  assetNames: "[name]",
  banner: { js: `// ${NOTE}`, css: `/* ${NOTE} */` },
  bundle: true,
  format: "esm",
  legalComments: "none",
  loader: { ".woff2": "file" },
  metafile: true,
  minify: true,
  target: "es2022",
  write: false,
});

const files = new Map(built.outputFiles.map((file) => [basename(file.path), file.contents]));
files.set("index.html", readFileSync("src/index.html"));
files.set("emblem.svg", readFileSync("../src/golfc/printing/templates/emblem.svg"));
files.set("licences.txt", Buffer.from(licences(Object.keys(built.metafile.inputs))));

function licences(inputs) {
  const homes = inputs.flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  return [...new Set(homes)]
    .sort()
    .map((home) => {
      const file = readdirSync(home).find((name) => /^licen[cs]e/i.test(name));
      const text = readFileSync(join(home, file), "utf8").replaceAll("\r", "").trim();
      return `${home.replace("node_modules/", "")}\n\n${text}\n`;
    })
    .join(`\n${"-".repeat(72)}\n\n`);
}

if (process.argv.includes("--check")) {
  const same = (name) =>
    files.has(name) &&
    existsSync(join(OUT, name)) &&
    readFileSync(join(OUT, name)).equals(files.get(name));
  const stale = [...new Set([...files.keys(), ...readdirSync(OUT)])].filter((name) => !same(name));
  if (stale.length) {
    console.error(`Out of date: ${stale.join(", ")}. Run \`npm run build\` in studio/.`);
    process.exit(1);
  }
} else {
  rmSync(OUT, { recursive: true, force: true });
  mkdirSync(OUT);
  for (const [name, contents] of files) writeFileSync(join(OUT, name), contents);
}
