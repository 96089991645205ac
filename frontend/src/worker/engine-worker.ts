/** Runs the site's own Python, `game/offline/bridge.py`, and stores the game after each change. */

import { setMany } from "idb-keyval";
import type { loadPyodide } from "pyodide";

declare const self: DedicatedWorkerGlobalScope;
declare const PYTHON_PATHS: { pyodide: string; msgspec: string };

const address = (path: string) => new URL(`/static/${path}`, self.location.href).href;

async function start(): Promise<(request: string) => string> {
  const indexURL = address(PYTHON_PATHS.pyodide);
  // The worker's name is the address of the site's Python.
  const source = fetch(self.name).then((response) => response.arrayBuffer());
  const loader: { loadPyodide: typeof loadPyodide } = await import(
    /* @vite-ignore */ `${indexURL}pyodide.mjs`
  );
  const python = await loader.loadPyodide({ indexURL });
  await python.loadPackage(address(PYTHON_PATHS.msgspec), { messageCallback: () => {} });
  python.unpackArchive(await source, "zip");
  return python.runPython("from game.offline.bridge import Bridge; Bridge().answer");
}

const started = start();

async function answer(request: unknown): Promise<unknown> {
  const { saved, ...answered } = JSON.parse((await started)(JSON.stringify(request)));
  if (!saved || answered.frame.type !== "state") return answered;
  try {
    // `device/offlineStorage.ts` reads these.
    await setMany([
      ["saved-game", saved],
      ["saved-game-is-over", answered.frame.phase === "finished"],
    ]);
    return answered;
  } catch {
    return { ...answered, isUnsaved: true };
  }
}

// The page sends one request at a time.
self.onmessage = async ({ data }) =>
  self.postMessage(await answer(data).catch((error) => ({ failure: String(error) })));
