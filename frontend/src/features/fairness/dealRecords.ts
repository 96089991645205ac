/**
 * Stores what this browser saw and sent before each deal, to check the site's account of it later.
 */

import { randomId } from "../../device/randomId";
import { readStored, writeStored } from "../../device/storage";

const KEY = "kings-corner-deals";
const MOST_KEPT = 100;

interface DealRecord {
  code: string;
  commitment: string;
  nonce: string;
  /** The table took the nonce before the deal, so it must be in the shuffle. */
  accepted?: boolean;
}

const records = () => readStored<DealRecord[]>(KEY, []);

export const dealRecordOf = (code: string) => records().find((each) => each.code === code);

/** This browser's randomness for a table. It is made only once the table's hash is known. */
export function nonceFor(code: string, commitment: string): string {
  const known = dealRecordOf(code);
  if (known) return known.nonce;
  const nonce = randomId();
  writeStored(KEY, [...records(), { code, commitment, nonce }].slice(-MOST_KEPT));
  return nonce;
}

export function recordNonceAccepted(code: string): void {
  const marked = records().map((each) => (each.code === code ? { ...each, accepted: true } : each));
  writeStored(KEY, marked);
}
