from typing import Any

from django.db import migrations
from django.db.models import F
from django.db.models.functions import Coalesce

# As the faces were at this release.
PEOPLE = "koala panda cat-face dog-face rabbit-face frog lion tiger-face monkey-face unicorn bear pig-face"
COMPUTERS = {
    "easy": "hamster front-facing-baby-chick lady-beetle turtle honeybee hamster",
    "smart": "parrot fox raccoon otter hedgehog parrot",
    "expert": "eagle owl dragon-face octopus wolf eagle",
}


def give_faces(apps: Any, schema_editor: Any) -> None:
    """A person gets their default face, or one by their seat where two would have the same."""
    seats = apps.get_model("game", "Seat").objects.using(schema_editor.connection.alias)
    people, faces = seats.filter(is_person=True), PEOPLE.split()
    by_id = people.alias(own=Coalesce("user_id", "pk") % len(faces))
    for index, face in enumerate(faces):
        by_id.filter(own=index).update(face=face)
    clashing = people.filter(table__seats__face=F("face"), table__seats__number__lt=F("number"))
    tables = list(clashing.values_list("table", flat=True).distinct())
    for number, face in enumerate(faces[:6]):
        for start in range(0, len(tables), 500):
            people.filter(table__in=tables[start : start + 500], number=number).update(face=face)
    for kind, characters in COMPUTERS.items():
        for number, face in enumerate(characters.split()):
            seats.filter(is_person=False, kind=kind, number=number).update(face=face)


class Migration(migrations.Migration):
    dependencies = [("game", "0010_earlier_chat_is_read")]
    operations = [migrations.RunPython(give_faces, migrations.RunPython.noop)]
