"""The `nearest` command."""

import argparse
import sys
from pathlib import Path


def main(arguments: list[str] | None = None) -> None:
    """Run one of the commands; a failure ends it with a plain message."""
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except (ValueError, OSError) as error:
        sys.exit(f"nearest {options.command}: {error}")


def _parser() -> argparse.ArgumentParser:
    """Describe the commands and their options."""
    parser = argparse.ArgumentParser(prog="nearest", description="A course on kNN and K-Means.")
    commands = parser.add_subparsers(dest="command", required=True)

    refresh = commands.add_parser("refresh", help="run the notebooks and save their outputs")
    refresh.add_argument("notebooks", nargs="*", type=Path, metavar="NOTEBOOK", help="default: all")
    refresh.set_defaults(run=_refresh)
    return parser


def _refresh(options: argparse.Namespace) -> None:
    """Re-run the named notebooks, or all of them."""
    from helpers.classroom import chapters

    for path in options.notebooks or chapters.find():
        if chapters.lacks_originals(path):
            print(f"{path.name}: left alone; it needs the originals, which `nearest fetch` gets")
        else:
            print(f"{path.name}: {'saved' if chapters.refresh(path) else 'unchanged'}", flush=True)
