import type { Card } from "../../cards/cards";
import { t } from "../../i18n/translate";
import type { DealCheckPage } from "../../protocol/pages";
import { dealRecordOf } from "./dealRecords";
import { commitmentOf, firstPlayer } from "./shuffle";

/** Checks the site's account of a match against `decks`, which this browser shuffled. */
export function checkDeals(
  page: DealCheckPage,
  decks: Card[][],
): [holds: boolean, claim: string][] {
  const { code, rules, names, deals } = page;
  const { secret, nonces, commitment } = page.fairness;
  const record = dealRecordOf(code);
  const found: [boolean, string][] = [
    [commitmentOf(secret) === commitment, t("The secret matches the fingerprint.")],
    [
      deals.every(({ deck }, index) => `${deck}` === `${decks[index]}`),
      t("Shuffled again in this browser, every deck comes out as it was dealt."),
    ],
  ];
  if (deals[0] && rules.first === "random") {
    found.push([
      deals[0].first === firstPlayer(secret, nonces, names.length),
      t("So does who played first."),
    ]);
  }
  if (record)
    found.push([
      record.commitment === commitment,
      t("This browser saw the same fingerprint before it sent anything."),
    ]);
  if (record?.accepted)
    found.push([
      nonces.includes(record.nonce),
      t("This browser’s own randomness went into the shuffle."),
    ]);
  return found;
}
