"""Reporting a figure beside its aim."""

import sys

_missed = []


def report(what, figure, holds, aim):
    print(f"{'ok  ' if holds else 'MISS'} {what}: {figure} (aim: {aim})", flush=True)
    if not holds:
        _missed.append(what)


def finish():
    sys.exit(bool(_missed))
