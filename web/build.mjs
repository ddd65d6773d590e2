// Bundles the screens into the Python package.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const out = "../src/coreclue/server/static";
rmSync(out, { recursive: true, force: true });

const pages = ["gm", "phone", "wall", "host", "rescue"];
/** The folders of the libraries that were bundled, whose licences are served with them. */
const libraries = new Set();

/**
 * Bundles one page. What it loads by `import()` becomes a file of its own, whose styles are in the page's stylesheet.
 * Pages are built apart, so that a phone fetches no file that it shares with the GM's screen.
 */
async function bundle(page) {
  const entry = `src/${page}/main.tsx`;
  const { metafile } = await build({
    entryPoints: { [page]: entry },
    entryNames: "[name]-[hash]",
    chunkNames: `${page}.[name]-[hash]`,
    outdir: out,
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    format: "esm",
    target: ["chrome100", "safari15.4", "firefox100"],
    loader: { ".woff2": "file" },
    logLevel: "warning",
  });
  for (const input of Object.keys(metafile.inputs))
    for (const folder of input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []) libraries.add(folder);
  const [script, { cssBundle }] = Object.entries(metafile.outputs).find(
    ([, file]) => file.entryPoint === entry,
  );
  return { script, cssBundle };
}

const icon = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" fill="none" stroke="#d99a36" stroke-width="2"><circle cx="6.5" cy="6.5" r="4.5"/><path d="m10 10 5 5"/></svg>',
);

for (const page of pages) {
  const { script, cssBundle } = await bundle(page);
  writeFileSync(
    `${out}/${page}.html`,
    `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<title>Coreclue</title>
<link rel="icon" href="data:image/svg+xml,${icon}">
<link rel="stylesheet" href="/static/${basename(cssBundle)}">
<script type="module" src="/static/${basename(script)}"></script>
<div id="app"></div>
<noscript>Coreclue needs JavaScript.</noscript>
</html>
`,
  );
}

const licences = [...libraries].sort().map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
});
writeFileSync(`${out}/licences.txt`, licences.join("\n\n"));
