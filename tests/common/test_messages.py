from babel.messages import pofile
from django.utils import translation

from game.common.messages import context_msg, listed, msg, plural_msg
from game.common.translation import json_encoder
from scripts import catalog, compile_catalogs


def test_a_value_stays_text_even_if_it_looks_like_a_placeholder():
    assert (
        str(msg("{name} wins", name=listed(["{name}", "%s", "{0.x}"]))) == "{name}, %s, {0.x} wins"
    )


def test_a_catalog_is_made_translated_updated_and_used(tmp_path, monkeypatch, settings):
    monkeypatch.setattr(catalog, "LOCALES", tmp_path)
    file = catalog.update("pl")
    with file.open("rb") as stream:
        polish = pofile.read_po(stream)
    polish["Try again in {count} minute."].string = (
        "{count} minuta",
        "{count} minuty",
        "{count} minut",
    )
    polish["This corner takes {card}."].string = "Ten róg bierze {card}."
    polish.get("the red queen", "card, object").string = "czerwoną damę"
    with file.open("wb") as stream:
        pofile.write_po(stream, polish)
    catalog.update("pl")
    compile_catalogs.compile_all(tmp_path)
    settings.LOCALE_PATHS = [tmp_path]

    card = context_msg("card, object", "the red queen")
    minutes = [
        plural_msg("Try again in {count} minute.", "Try again in {count} minutes.", n)
        for n in (1, 3, 5)
    ]
    said = json_encoder("pl")(
        [msg("This corner takes {card}.", card=card), *minutes, msg("Classic")]
    )
    assert (
        said.decode()
        == '["Ten róg bierze czerwoną damę.","1 minuta","3 minuty","5 minut","Classic"]'
    )
    assert translation.get_language() == "en"
    assert "czerwoną damę" in (tmp_path / "pl/browser.json").read_text()
