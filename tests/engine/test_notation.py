import pytest

from game.engine import notation


def test_a_position_is_read_and_written_the_same():
    text = (
        "hands: 6H X2 / KD; N: 8D 7S; NE: X1=KS; stock: 3D JH; turn: 1; passes: 2;"
        " fined: 0 0 1; ran_out: 1; collected: SW=1 NE=0; drew; moved"
    )
    position = notation.read(text)
    assert (position.hand, position.piles["N"]) == (("KD",), ("8D", "7S"))
    assert notation.write(position) == text


def test_case_spacing_new_lines_and_tens_are_forgiven():
    position = notation.read("  Hands : 10h  2c/kd\r\n ne:ks ;\n")
    assert notation.write(position) == "hands: TH 2C / KD; NE: KS"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "2 to 6 hands"),
        ("hands: 6H / 6H", "6H appears twice"),
        ("hands: 6X / 2C", "'6X' is not a card"),
        ("hands: 6H / 2C; north: 3D", "'north' is not a field"),
        ("hands: 6H / 2C; N: 3D; N: 4D", "N appears twice"),
        ("hands: 6H / 2C; turn: 2", "no seat 2"),
        ("hands: 6H / 2C; turn: -1", "not a small whole number"),
        ("hands: 6H / 2C; drew: no", "takes no value"),
        ("hands: X1 / 2C; N: X1=3D", "X1 appears twice"),
        ("hands: X1=3D / 2C", "when it is on a pile"),
        ("hands: 6H / 2C; N: X1", "when it is on a pile"),
        ("hands: 6H / 2C; collected: N=0", "not a corner"),
        ("hands: 6H / 2C; fined: 4", "no seat 4"),
    ],
)
def test_a_fault_is_named(text, reason):
    with pytest.raises(notation.NotationError, match=reason):
        notation.read(text)
