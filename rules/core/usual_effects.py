"""Effects of our own, which a GM's panel offers in a game that prints none."""

from rules.model.fight import Effect


def usual_effects(step: int, wound: str, opposed: bool = False) -> tuple[Effect, ...]:
    """`step` is a small modifier in the game, and `wound` a little damage.

    Where rolls are `opposed`, a modifier already counts in defense.
    """
    guard = 0 if opposed else step
    return (
        Effect(name="Stunned", rounds=1, skip=True),
        Effect(name="Asleep", skip=True, helpless=True),
        Effect(name="Poisoned", rounds=3, modifier=-step, damage=wound),
        Effect(name="Bleeding", rounds=3, damage=wound),
        Effect(name="Burning", rounds=2, damage=wound),
        Effect(name="Prone", rounds=1, modifier=-step, defense=-guard),
        Effect(name="Entangled", rounds=2, modifier=-2 * step, defense=-guard),
        Effect(name="Blinded", rounds=2, modifier=-3 * step, defense=-2 * guard),
        Effect(name="Frightened", rounds=2, modifier=-step),
        Effect(name="Blessed", rounds=3, modifier=step),
    )
