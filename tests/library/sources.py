"""The two sources, each read from a clone at its present commit."""

import json
import subprocess


class Clone:
    def __init__(self, path, name, folder):
        self.path, self.name, self.folder = path, name, folder
        self.commit = self._git("rev-parse", "HEAD").strip()

    def _git(self, *words):
        return subprocess.run(["git", "-C", self.path, *words], check=True, capture_output=True, text=True).stdout

    def read(self, file):
        return json.loads(self._git("show", f"{self.commit}:{self.folder}/{file}.json"))

    def record(self):
        return {"repository": self.name, "commit": self.commit, "folder": self.folder}


def main_source(path):
    return Clone(path, "5e-bits/5e-database", "src/2014/en")


def second_source(path):
    return Clone(path, "open5e/open5e-api", "data/v2/wizards-of-the-coast/srd-2014")
