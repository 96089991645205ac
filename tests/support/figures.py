"""Reads a player's results from the pages alone, so that releases can be compared."""

import json
import re


def figures(get, paths):
    """`get` returns the text of a page, as one player sees it."""
    cells = r"(?s)<(?:dd|td|th scope=.row.|strong)>(.*?)</(?:dd|td|th|strong)>"
    profile = re.sub(r'(?s)<a [^>]*href="/coach".*?</a>', "", get("/profile"))
    shown = {
        "profile": [_plain(cell) for cell in re.findall(cells, profile)],
        "history": _history(get("/history")),
        "progress": json.loads(get("/api/progress")),
    }
    for path in paths:
        is_page = path.startswith("/daily")
        shown[path] = re.findall(r"<small>(.*?)</small>", get(path)) if is_page else get(path)
    return json.loads(json.dumps(shown))


def _history(page):
    """As the stored figures have them: each game's change of rating, if any, then its outcome."""
    found = []
    for row in page.split('class="outcome')[1:]:
        found += [("", change) for change in re.findall(r"Rating [+−]\d+", row)]
        found.append((re.search(">(.*?)<", row)[1], ""))
    return found


def _plain(html):
    return " ".join(re.sub("<.*?>", " ", html).split())
