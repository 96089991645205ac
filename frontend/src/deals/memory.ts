/** What this browser saw and sent before each deal, so that it need not take the site's word later. */

import { randomId } from "../ui/random";
import { keep, recall } from "../ui/storage";

const KEY = "kings-corner-deals";
const MOST_KEPT = 100;

interface Memory {
  code: string;
  commitment: string;
  nonce: string;
  /** The table took the nonce before the deal, so it must be in the shuffle. */
  accepted?: boolean;
}

export const memoryOf = (code: string) =>
  recall<Memory[]>(KEY, []).find((each) => each.code === code);

/** This browser's randomness for a table. It is made only once the table's hash is known. */
export function ownNonce(code: string, commitment: string): string {
  const known = memoryOf(code);
  if (known) return known.nonce;
  const nonce = randomId();
  keep(KEY, [...recall<Memory[]>(KEY, []), { code, commitment, nonce }].slice(-MOST_KEPT));
  return nonce;
}

export function noteAccepted(code: string): void {
  const all = recall<Memory[]>(KEY, []);
  keep(
    KEY,
    all.map((each) => (each.code === code ? { ...each, accepted: true } : each)),
  );
}
