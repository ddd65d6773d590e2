// Bundles the screens into the Python package.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const out = "../src/coreclue/server/static";
rmSync(out, { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: { gm: "src/gm/main.tsx", phone: "src/phone/main.tsx", host: "src/host/main.tsx" },
  entryNames: "[name]-[hash]",
  outdir: out,
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: ["chrome100", "safari15.4", "firefox100"],
  loader: { ".woff2": "file" },
  logLevel: "warning",
});

const icon = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" fill="none" stroke="#d99a36" stroke-width="2"><circle cx="6.5" cy="6.5" r="4.5"/><path d="m10 10 5 5"/></svg>',
);

for (const [script, { entryPoint, cssBundle }] of Object.entries(metafile.outputs)) {
  if (!entryPoint) continue;
  writeFileSync(
    `${out}/${basename(script).split("-")[0]}.html`,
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

const bundled = [
  "preact",
  "@preact/signals",
  "@fontsource-variable/inter",
  "@fontsource/im-fell-english",
  "@fontsource-variable/literata",
];
const licences = bundled.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
writeFileSync(`${out}/licences.txt`, licences.join("\n\n"));
