"""Point the pages' links at each other, and refuse any that is broken."""

import posixpath
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import Tag

from helpers.classroom.site.page import Page, slug


def connect(pages: list[Page], course: Path) -> None:
    """Rewrite links between the course's files, and take in the pictures that they show."""
    by_source = {page.source: page for page in pages}
    for page in pages:
        for link in page.body.select("a[href]"):
            if not urlsplit(str(link["href"])).scheme:
                _rewrite(link, page, by_source, course)
        for image in page.body.select("img[src]"):
            source = _target(page, str(image["src"]))
            if source not in page.pictures:
                if not (course / source).is_file() or source.startswith(("..", "/")):
                    raise ValueError(
                        f"{page.source} shows {image['src']}, which is not a file of the course. "
                        "The site loads nothing from elsewhere: save the picture under docs/."
                    )
                page.pictures[source] = (course / source).read_bytes()


def _rewrite(link: Tag, page: Page, by_source: dict[str, Page], course: Path) -> None:
    """Point a link at a page. One to a file with no page, such as a script, becomes plain text."""
    path, _, fragment = str(link["href"]).partition("#")
    source = _target(page, path) if path else page.source
    anchor = slug(unquote(fragment))
    other = by_source.get(source)
    if other and (not anchor or anchor in other.anchors):
        link["href"] = page.link_to(other.address) + (anchor and f"#{anchor}")
    elif other or (source.endswith((".md", ".ipynb")) and not (course / source).exists()):
        raise ValueError(f"{page.source} links to {link['href']}, which does not exist.")
    else:
        link.unwrap()


def _target(page: Page, path: str) -> str:
    """Turn a path written in a page into a path from the top of the course."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(page.source), unquote(path)))
