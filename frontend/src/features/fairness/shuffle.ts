/**
 * Repeats the server's shuffle. It uses a library, since `crypto.subtle` is missing on plain http.
 */

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { type Card, DECK } from "../../cards/cards";

export const commitmentOf = (secret: string) => bytesToHex(sha256(utf8ToBytes(secret)));

const sortKey = (secret: string, round: number, nonces: string[], subject: string) =>
  bytesToHex(hmac(sha256, utf8ToBytes(secret), utf8ToBytes(`${round}:${nonces}:${subject}`)));

export function shuffled(secret: string, round: number, nonces: string[], jokers: boolean): Card[] {
  return [...DECK, ...(jokers ? ["X1", "X2"] : [])]
    .map((card) => ({ card, key: sortKey(secret, round, nonces, card) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ card }) => card);
}

export const firstPlayer = (secret: string, nonces: string[], players: number) =>
  Number(BigInt(`0x${sortKey(secret, 1, nonces, "first")}`) % BigInt(players));
