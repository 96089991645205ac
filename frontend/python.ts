/** The files that run Python in a browser, for offline play: Pyodide, and msgspec built for it. */

import { readdirSync, readFileSync } from "node:fs";

const PYODIDE = "node_modules/pyodide";
// `scripts/build_frontend.py` fetches it.
const WHEELS = "node_modules/.wheels";
const FILES = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "pyodide-lock.json",
  "python_stdlib.zip",
];

const { version } = JSON.parse(readFileSync(`${PYODIDE}/package.json`, "utf8"));
const wheel = readdirSync(WHEELS)[0];

/** Under `/static/`. Each has its version in its name, so it never changes. */
export const pythonPaths = { pyodide: `python/pyodide-${version}/`, msgspec: `python/${wheel}` };

export const pythonFiles = () =>
  new Map([
    ...FILES.map(
      (name) => [pythonPaths.pyodide + name, readFileSync(`${PYODIDE}/${name}`)] as const,
    ),
    [pythonPaths.msgspec, readFileSync(`${WHEELS}/${wheel}`)],
  ]);

export const pythonLicenses = `Offline play uses these, unchanged.

Pyodide ${version}: Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide

CPython, within Pyodide: PSF License, https://docs.python.org/3/license.html

msgspec: BSD 3-Clause License, whose text is inside /static/${pythonPaths.msgspec}
`;
