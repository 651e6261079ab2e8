"""One page of the site."""

import posixpath
import re
from pathlib import PurePosixPath

from bs4 import BeautifulSoup

HEADINGS = ["h1", "h2", "h3", "h4"]


class Page:
    """The HTML made from one file of the course, whose path in the course is `source`."""

    def __init__(self, source: str, html: str, pictures: dict[str, bytes] | None = None) -> None:
        self.source = source
        self.pictures = pictures or {}  # address in the site -> file
        self.body = BeautifulSoup(html, "html.parser")
        if not self.body.h1:
            raise ValueError(f"{source} has no title. Start it with a line such as `# Distance`.")
        self.title = self.body.h1.get_text()
        path = PurePosixPath(source)
        self.address = str(path.with_name(f"{path.stem.replace('README', 'index')}.html"))
        self.anchors: set[str] = set()
        self._name_anchors()

    def link_to(self, address: str) -> str:
        """Write an address in the site as a link from this page."""
        return posixpath.relpath(f"/{address}", f"/{posixpath.dirname(self.address)}")

    def sections(self) -> list[dict[str, str]]:
        """Cut the page's text at its headings, for the search."""
        found: list[dict[str, str]] = []
        for text in self.body.find_all(string=True):
            heading = text.find_parent(HEADINGS)
            if heading:
                link = f"{self.address}#{heading['id']}"
                if not found or found[-1]["link"] != link:
                    title = heading.get_text()
                    found.append({"link": link, "page": self.title, "title": title, "text": ""})
            elif found and not (text.find_parent(class_="unsearched") or text.find_parent("style")):
                found[-1]["text"] += text
        return [section | {"text": " ".join(section["text"].split())} for section in found]

    def _name_anchors(self) -> None:
        """Give every heading an id, numbering repeats as GitHub does."""
        for tag in self.body.select(", ".join([*HEADINGS, "a[id]"])):
            name = anchor = slug(str(tag.get("id") or tag.get_text()))
            repeats = 0
            while anchor in self.anchors:
                repeats += 1
                anchor = f"{name}-{repeats}"
            tag["id"] = anchor
            self.anchors.add(anchor)


def slug(text: str) -> str:
    """Reduce a heading, or a link to it in Jupyter's or GitHub's spelling, to one anchor."""
    return re.sub(r"[^\w-]", "", text.strip().lower().replace(" ", "-"))
