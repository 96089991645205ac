import { mdiAlert, mdiCheckCircle } from "@mdi/js";
import { CardRow } from "../../cards/CardRow";
import { type Card, highToLow } from "../../cards/cards";
import { checkDeals } from "../../features/fairness/checkDeals";
import { shuffled } from "../../features/fairness/shuffle";
import { isolate } from "../../i18n/format";
import { t } from "../../i18n/translate";
import type { DealCheckPage } from "../../protocol/pages";
import { handSize } from "../../protocol/selectors";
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
      {decks.map((deck, index) => (
        <Round key={index} page={page} number={index + 1} deck={deck} />
      ))}
    </>
  );
}

interface RoundProps {
  page: DealCheckPage;
  number: number;
  deck: Card[];
}

function Round({ page: { rules, names, deals }, number, deck }: RoundProps) {
  const { seats = [], fewerCards = [] } = deals[number - 1] ?? {};
  const left = [...deck];
  const rows = seats.map((seat): [string, Card[]] => {
    const size = handSize(rules, fewerCards[seat] ?? 0);
    const name = names[seat] ?? "";
    const label = size < rules.hand_size ? t("{name}, helped", { name: isolate(name) }) : name;
    return [label, left.splice(0, size).sort(highToLow)];
  });
  rows.push([t("The sides"), left.slice(0, 4)], [t("The stock, from the top"), left.slice(4)]);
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
