/**
 * Turns the kings, queens and jacks of @letele/playing-cards into small pictures.
 *
 * Their SVGs have hundreds of paths, which a slow phone can't draw while a card is moving. A figure
 * is the same upside down, so only its top half is kept.
 */

import { readFileSync } from "node:fs";
import encodeWebp, { init as initWebp } from "@jsquash/webp/encode.js";
// @ts-expect-error: the package has no types. It has a React component for each card.
import * as drawings from "@letele/playing-cards/dist/index.esm.js";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { createElement, type ReactElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";

const FIGURE = { width: 164.8, height: 260.8 };
const PIXELS_WIDE = 176;
/** The drawings' pure colors, and the deck's own in their place. */
const COLORS = { '"#44F"': '"#23407f"', '"red"': '"#c8102e"', '"#FC4"': '"#efbf45"' };

/** The pictures by card, as "KS". */
export async function courtFigures(): Promise<Map<string, Uint8Array>> {
  await initWasm(readFileSync("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
  const encoder = readFileSync("node_modules/@jsquash/webp/codec/enc/webp_enc_simd.wasm");
  await initWebp(await WebAssembly.compile(encoder));
  const pictures = new Map<string, Uint8Array>();
  for (const suit of "SHDC") {
    for (const rank of "KQJ") {
      const { pixels, width, height } = new Resvg(topHalf(suit + rank.toLowerCase()), {
        fitTo: { mode: "width", value: PIXELS_WIDE },
        background: "#fffdf6",
        font: { loadSystemFonts: false },
      }).render();
      const image = {
        data: new Uint8ClampedArray(pixels),
        width,
        height,
        colorSpace: "srgb",
      } as const;
      const webp = await encodeWebp(image, { quality: 55, use_sharp_yuv: 1 });
      pictures.set(rank + suit, new Uint8Array(webp));
    }
  }
  return pictures;
}

function topHalf(name: string): string {
  const { width, height } = FIGURE;
  const { [name]: Card } = drawings;
  const parts: ReactElement<{ width?: number }>[] = Card({}).props.children.filter(Boolean);
  const figure = parts.filter(({ type, props }) => type === "defs" || props.width === width);
  const viewBox = `${-width / 2} ${-height / 2} ${width} ${height / 2}`;
  const namespaces = {
    xmlns: "http://www.w3.org/2000/svg",
    xmlnsXlink: "http://www.w3.org/1999/xlink",
  };
  const svg = renderToStaticMarkup(createElement("svg", { ...namespaces, viewBox }, ...figure));
  return Object.entries(COLORS).reduce((text, [from, to]) => text.replaceAll(from, to), svg);
}
