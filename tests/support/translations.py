from django.utils import translation


def said(language, english, context=None):
    """The catalog's translation of a sentence, which must have one."""
    with translation.override(language):
        text = translation.pgettext(context, english) if context else translation.gettext(english)
    assert text != english
    return text
