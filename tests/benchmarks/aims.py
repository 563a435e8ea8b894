"""Reporting a figure beside its aim."""

import sys

_missed = []


def report(what, figure, holds, aim):
    print(f"{'ok  ' if holds else 'MISS'} {what}: {figure} (aim: {aim})", flush=True)
    _missed.extend([what] * (not holds))


def finish():
    sys.exit(bool(_missed))
