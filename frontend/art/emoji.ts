/** Takes the faces and reactions that the site uses from Microsoft's Fluent Emoji. */

import { readFileSync } from "node:fs";

const SET = "node_modules/@iconify-json/fluent-emoji-flat/icons.json";

/** SVG files, by the names that they have in `seeds/pictures.json`. */
export function emoji(): Map<string, string> {
  const { icons, width, height } = JSON.parse(readFileSync(SET, "utf8"));
  const { people, computers, others } = JSON.parse(readFileSync("../seeds/pictures.json", "utf8"));
  const characters = Object.values<object>(computers).flatMap(Object.values);
  return new Map(
    [...people, ...characters, ...others].map((name) => [
      name,
      `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${icons[name].body}</svg>`,
    ]),
  );
}
