import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { courtFigures } from "./art/courtFigures.ts";
import { emoji } from "./art/emoji.ts";
import { pythonFiles, pythonLicenses, pythonPaths } from "./python.ts";

const FONTS = ["@fontsource-variable/atkinson-hyperlegible-next", "@fontsource/barlow-condensed"];

// What pages without a table share. Whatever these import comes with them.
const COMMON_MODULES =
  /renderCardPictures|preparePage|streak|serviceWorker|notifications|partysocket|endpoint|activity|clipboard|pageJson|upgrades|pageSocket|gameAlerts|ShareButtons|randomId|wakeLock|preload-helper/;

// What several pages share, but a first game does not need.
const NOT_FOR_A_TABLE =
  /screens\/(lesson|puzzle|replay)\/|PracticeArea|(practice|replay)Transport|keepPlays|lessonsDone|features\/offline\//;

// Vite's own list of licenses covers only scripts.
const fontLicenses: Plugin = {
  name: "font-licenses",
  generateBundle() {
    const texts = FONTS.map((font) => readFileSync(`node_modules/${font}/LICENSE`, "utf8"));
    this.emitFile({ type: "asset", fileName: "font-licenses.txt", source: texts.join("\n\n") });
  },
};

const art: Plugin = {
  name: "art",
  async generateBundle() {
    const emit = (fileName: string, source: string | Uint8Array) =>
      this.emitFile({ type: "asset", fileName, source });
    for (const [card, picture] of await courtFigures()) emit(`art/${card}.webp`, picture);
    for (const [name, picture] of emoji()) emit(`art/${name}.svg`, picture);
    emit("art-licenses.txt", readFileSync("art/licenses.txt"));
  },
};

const python: Plugin = {
  name: "python",
  generateBundle() {
    for (const [fileName, source] of pythonFiles())
      this.emitFile({ type: "asset", fileName, source });
    this.emitFile({ type: "asset", fileName: "python-licenses.txt", source: pythonLicenses });
  },
};

// The server sends these copies to browsers that accept them.
const compressed: Plugin = {
  name: "compressed",
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((each) => /\.(css|m?js|json|wasm)$/.test(each))) {
      const bytes = readFileSync(`${dir}/${name}`);
      // Brotli's best would take half a minute over Pyodide.
      const params = { [constants.BROTLI_PARAM_QUALITY]: name.startsWith("python/") ? 6 : 11 };
      writeFileSync(`${dir}/${name}.br`, brotliCompressSync(bytes, { params }));
      writeFileSync(
        `${dir}/${name}.gz`,
        gzipSync(bytes, { level: name.startsWith("python/") ? 6 : 9 }),
      );
    }
  },
};

export default defineConfig({
  base: "/static/",
  plugins: [fontLicenses, art, python, compressed],
  define: { PYTHON_PATHS: JSON.stringify(pythonPaths) },
  worker: { format: "es" },
  build: {
    // The oldest that docs/players/first-game.md names. `styles/too-old.css` tells older ones.
    target: ["chrome108", "firefox121", "safari15.4", "ios15.4"],
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.txt" },
    manifest: "vite-manifest.json",
    rolldownOptions: {
      // It would remark on the second that the art takes.
      checks: { pluginTimings: false },
      input: [
        "src/entries/site.tsx",
        "src/entries/home.ts",
        "src/entries/rules-form.ts",
        "src/entries/rule-sets.ts",
        "src/entries/community.tsx",
        "src/entries/notifications.tsx",
        "src/entries/table.tsx",
        "src/entries/learn.ts",
        "src/entries/coach.ts",
        "src/entries/television.tsx",
        "src/entries/tournament-television.ts",
        "src/entries/lesson.tsx",
        "src/entries/puzzle.tsx",
        "src/entries/replay.tsx",
        "src/entries/turn.tsx",
        "src/entries/download.tsx",
        "src/entries/offline-home.ts",
        "src/entries/offline-play.tsx",
        "src/entries/deals.tsx",
        "src/entries/hosting.ts",
        "src/entries/moving.ts",
        "src/entries/admin.ts",
        "src/worker/service-worker.ts",
        "src/styles/table.css",
        "src/styles/television-code.css",
        "src/styles/admin.css",
      ],
      output: {
        // A browser looks for a service worker's updates at the address that it first had.
        entryFileNames: ({ name }) =>
          name === "service-worker" ? "[name].js" : "assets/[name]-[hash].js",
        // Left alone, a table would load two dozen small files, six at a time on HTTP/1.
        codeSplitting: {
          groups: [
            { name: "common", minShareCount: 2, test: COMMON_MODULES },
            { name: "play", minShareCount: 2, test: (id) => !NOT_FOR_A_TABLE.test(id) },
          ],
        },
      },
    },
  },
});
