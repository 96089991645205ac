import pytest

from game.common import faces
from game.common.errors import RefusedError
from game.engine.rules import MAX_PLAYERS
from tests.support.family import JSON, Family, Member
from tests.support.site import ROOT

pytestmark = pytest.mark.usefixtures("fresh_site")


def seats(family):
    return list(family.table.seats.values_list("name", "face"))


def test_every_face_has_a_picture_and_a_name_and_no_computer_looks_like_a_person():
    characters = [face for level in faces.CHARACTERS.values() for face in level.values()]
    every = [*faces.FACES, *characters, faces.STAND_IN_FACE]
    assert [face for face in every if not (ROOT / f"frontend/dist/art/{face}.svg").exists()] == []
    assert (len(set(every)), tuple(faces.FACE_TITLES)) == (len(every), faces.FACES)
    assert {len(level) for level in faces.CHARACTERS.values()} == {MAX_PLAYERS - 1}


def test_nobody_at_a_table_has_anothers_face_and_a_rematch_keeps_them():
    family = Family(1, "human", "human", "easy", "easy", deal=False)
    family.members[0].client.post("/account", {"name": "Rosa", "face": "frog"})
    family.members += [Member("Sam"), Member("Li")]
    family.members[1].client.post("/api/session", {"face": "frog"}, JSON)
    family.send(1, "sit")
    with pytest.raises(RefusedError, match="Choose a face from"):
        family.send(2, "sit", face="../fox")
    family.send(2, "sit", face="panda")
    family.members[2].client.post("/account", {"name": "Li", "face": "frog"})
    before = seats(family)
    assert before[:3] == [("Rosa", "frog"), ("Sam", "lion"), ("Li", "panda")]
    assert [name for name, _ in before[3:]] == ["Pip", "Dot"]

    family.send(0, "start")
    family.play_to_the_end()
    family.send(0, "rematch")
    family.table = family.table.successor
    assert seats(family)[:5] == before
