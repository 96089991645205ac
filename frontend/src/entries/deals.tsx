import { mdiAlert, mdiCheckCircle } from "@mdi/js";
import { render } from "preact";
import { CardRow } from "../cards/CardFace";
import { type Card, highToLow } from "../cards/cards";
import { memoryOf } from "../deals/memory";
import { commitmentOf, firstPlayer, shuffled } from "../deals/shuffle";
import type { Rules } from "../protocol/generated";
import { Icon } from "../ui/Icon";

interface Evidence {
  code: string;
  fairness: { commitment: string; nonces: string[]; secret: string };
  rules: Rules;
  names: string[];
  deals: { deck: Card[]; first: number; seats: number[] }[];
}

const { code, fairness, rules, names, deals }: Evidence = JSON.parse(
  document.getElementById("check")?.textContent ?? "",
);
const { secret, nonces, commitment } = fairness;
const decks = deals.map((_, index) => shuffled(secret, index + 1, nonces, rules.jokers));

function findings(): [holds: boolean, claim: string][] {
  const memory = memoryOf(code);
  const found: [boolean, string][] = [
    [commitmentOf(secret) === commitment, "The secret matches the fingerprint."],
    [
      deals.every(({ deck }, index) => `${deck}` === `${decks[index]}`),
      "Shuffled again in this browser, every deck comes out as it was dealt.",
    ],
  ];
  if (deals[0] && rules.first === "random") {
    found.push([
      deals[0].first === firstPlayer(secret, nonces, names.length),
      "So does who played first.",
    ]);
  }
  if (memory)
    found.push([
      memory.commitment === commitment,
      "This browser saw the same fingerprint before it sent anything.",
    ]);
  if (memory?.accepted)
    found.push([
      nonces.includes(memory.nonce),
      "This browser’s own randomness went into the shuffle.",
    ]);
  return found;
}

function Checks() {
  const found = findings();
  return (
    <>
      <section class="panel">
        <h2>
          {found.every(([holds]) => holds)
            ? "Yes. Everything checks out"
            : "No. Something does not check out"}
        </h2>
        {found.map(([holds, claim]) => (
          <p key={claim} class={holds ? "finding" : "finding error"}>
            <Icon path={holds ? mdiCheckCircle : mdiAlert} /> {holds ? claim : `Not so: ${claim}`}
          </p>
        ))}
      </section>
      {deals.map(({ seats }, index) => (
        <Round key={index} number={index + 1} deck={decks[index] ?? []} seats={seats} />
      ))}
    </>
  );
}

function Round({ number, deck, seats }: { number: number; deck: Card[]; seats: number[] }) {
  const size = rules.hand_size;
  const sides = seats.length * size;
  const rows: [string | undefined, Card[]][] = [
    ...seats.map((seat, place): [string | undefined, Card[]] => [
      names[seat],
      deck.slice(place * size, (place + 1) * size).sort(highToLow),
    ]),
    ["The sides", deck.slice(sides, sides + 4)],
    ["The stock, from the top", deck.slice(sides + 4)],
  ];
  return (
    <details class="panel dealt" open={number === 1}>
      <summary>Round {number}, shuffled again</summary>
      {rows.map(([label, cards], index) => (
        <div key={index}>
          <bdi>{label}</bdi>
          <CardRow cards={cards} />
        </div>
      ))}
    </details>
  );
}

render(<Checks />, document.getElementById("checks") as HTMLElement);
