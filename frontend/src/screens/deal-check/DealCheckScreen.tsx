import { mdiAlert, mdiCheckCircle } from "@mdi/js";
import { CardRow } from "../../cards/CardRow";
import { type Card, highToLow } from "../../cards/cards";
import { checkDeals } from "../../features/fairness/checkDeals";
import { shuffled } from "../../features/fairness/shuffle";
import { t } from "../../i18n/translate";
import type { DealCheckPage } from "../../protocol/pages";
import { Icon } from "../../ui/Icon";

/** Shuffles a finished match's decks again, and says whether they come out as they were dealt. */
export function DealCheckScreen({ page }: { page: DealCheckPage }) {
  const { deals, rules, fairness } = page;
  const decks = deals.map((_, index) =>
    shuffled(fairness.secret, index + 1, fairness.nonces, rules.jokers),
  );
  const found = checkDeals(page, decks);
  return (
    <>
      <section class="panel">
        <h2>
          {found.every(([holds]) => holds)
            ? t("Yes. Everything checks out")
            : t("No. Something does not check out")}
        </h2>
        {found.map(([holds, claim]) => (
          <p key={claim} class={holds ? "finding" : "finding error"}>
            <Icon path={holds ? mdiCheckCircle : mdiAlert} />{" "}
            {holds ? claim : t("Not so: {claim}", { claim })}
          </p>
        ))}
      </section>
      {deals.map(({ seats }, index) => (
        <Round key={index} page={page} number={index + 1} deck={decks[index] ?? []} seats={seats} />
      ))}
    </>
  );
}

interface RoundProps {
  page: DealCheckPage;
  number: number;
  deck: Card[];
  seats: number[];
}

function Round({ page: { rules, names }, number, deck, seats }: RoundProps) {
  const size = rules.hand_size;
  const sides = seats.length * size;
  const rows: [string | undefined, Card[]][] = [
    ...seats.map((seat, place): [string | undefined, Card[]] => [
      names[seat],
      deck.slice(place * size, (place + 1) * size).sort(highToLow),
    ]),
    [t("The sides"), deck.slice(sides, sides + 4)],
    [t("The stock, from the top"), deck.slice(sides + 4)],
  ];
  return (
    <details class="panel dealt" open={number === 1}>
      <summary>{t("Round {round}, shuffled again", { round: number })}</summary>
      {rows.map(([label, cards], index) => (
        <div key={index}>
          <bdi>{label}</bdi>
          <CardRow cards={cards} />
        </div>
      ))}
    </details>
  );
}
