"""Seeded classes, drawn from so few names that namesakes and near-namesakes are common."""

from dataclasses import dataclass

GIVEN = ["Ada", "Bo", "Zoë", "Marco", "Maria", "Anna Maria", "Niccolò", "Li"]
FAMILY = ["Test", "Essai", "Rossi", "Rossi Bianchi", "De Prova", "D'Esempio", "Marco", "Weiß"]


@dataclass(frozen=True)
class Member:
    given: str
    family: str
    id: str
    email: str

    @property
    def name(self):
        return f"{self.given} {self.family}"


def draw_class(rng, first_id=2020):
    """By default, a year in a file's name is somebody's id."""
    return [
        Member(
            rng.choice(GIVEN), rng.choice(FAMILY), str(first_id + k), f"u{rng.getrandbits(40)}@x.it"
        )
        for k in range(12)
    ]
