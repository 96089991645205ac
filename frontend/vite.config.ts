import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

const FONTS = ["@fontsource-variable/atkinson-hyperlegible-next", "@fontsource/barlow-condensed"];

// Vite's own list of licenses covers only scripts.
const fontLicenses: Plugin = {
  name: "font-licenses",
  generateBundle() {
    const texts = FONTS.map((font) => readFileSync(`node_modules/${font}/LICENSE`, "utf8"));
    this.emitFile({ type: "asset", fileName: "font-licenses.txt", source: texts.join("\n\n") });
  },
};

export default defineConfig({
  base: "/static/",
  plugins: [fontLicenses],
  build: {
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.txt" },
    manifest: "vite-manifest.json",
    rolldownOptions: { input: ["src/site.tsx", "src/table.tsx"] },
  },
});
