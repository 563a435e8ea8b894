"""Every secret is given a word that occurs nowhere else, so that a leak is that word before the wrong person."""

import re

_WORD = re.compile(r"qz[0-9]+x", re.IGNORECASE)


def words_in(text):
    return {word.lower() for word in _WORD.findall(text)}


class Secrets:
    def __init__(self):
        self._knowers, self._made = {}, 0

    def coin(self, *knowers):
        self._made += 1
        self._knowers[f"qz{self._made}x"] = set(knowers)
        return f"Qz{self._made}x"

    def share(self, text, *users):
        for word in words_in(text) & set(self._knowers):
            self._knowers[word] |= set(users)

    def share_all(self, user):
        for knowers in self._knowers.values():
            knowers.add(user)

    def publish(self, text):
        for word in words_in(text):
            self._knowers.pop(word, None)

    def follow(self, encounter):
        """A word stops being secret once it is borne openly. A hidden fighter's own player knows of them."""
        suspended = encounter.table.suspended
        for fighter in encounter.fight.fighters:
            if suspended and suspended.doer == fighter.id and suspended.question.text.startswith(fighter.name):
                self.publish(fighter.name)  # their blow or spell has shown them, though it is yet to be played out
            borne = " ".join([fighter.name, *(effect.name for effect in fighter.effects if not effect.hidden)])
            if fighter.hidden:
                self.share(borne, fighter.player)
            else:
                self.publish(borne)

    def kept_from(self, user, text):
        return {word for word in words_in(text) if word in self._knowers and user not in self._knowers[word]}
