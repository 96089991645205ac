import re
from collections import Counter

from game.engine import shuffle
from game.engine.cards import DECK
from game.engine.rules import Rules
from tests.support.site import ROOT


def test_the_secret_the_round_and_every_nonce_change_the_deck():
    inputs = [("a", 1, []), ("b", 1, []), ("a", 2, []), ("a", 1, ["x"]), ("a", 1, ["x", "y"])]
    decks = {shuffle.shuffled(*each) for each in inputs}
    assert len(decks) == len(inputs)
    assert all(sorted(deck) == sorted(DECK) for deck in decks)


def test_every_card_is_as_likely_in_every_place():
    deals = 5200
    counts = Counter(p for n in range(deals) for p in enumerate(shuffle.shuffled(str(n), 1, [])))
    chi_squared = sum((counts[i, card] - 100) ** 2 / 100 for i in range(52) for card in DECK)
    # Expected 52 * 51, give or take 74.
    assert abs(chi_squared - 2652) < 4 * 74


def test_every_seat_is_as_likely_to_start():
    counts = Counter(shuffle.first_player(str(n), [], 6) for n in range(6000))
    assert all(880 < counts[seat] < 1120 for seat in range(6))


def test_the_procedure_in_the_docs_gives_the_same_deals():
    docs = {}
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/bots/deals.md").read_text(), re.S)[1], docs
    )
    assert tuple(docs["deck"]("secret", 3, ["a", "b"])) == shuffle.shuffled("secret", 3, ["a", "b"])
    with_jokers = shuffle.shuffled("secret", 1, [], Rules(jokers=True).deck)
    assert tuple(docs["deck"]("secret", 1, [], jokers=True)) == with_jokers
    assert docs["commitment"]("secret") == shuffle.commitment("secret")
    for players in range(2, 7):
        assert docs["first"]("secret", ["a"], players) == shuffle.first_player(
            "secret", ["a"], players
        )
