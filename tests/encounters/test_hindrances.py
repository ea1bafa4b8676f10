"""Every hindrance, on attacker and defender, character and foe."""

import pytest

from encounters.models import Defence
from rules.hindrances import Hindrance
from tests.cast import change, told
from tests.encounters.fight import Fight

UP, DOWN, NO_TEST = "advantage", "disadvantage", None

# Who has the hindrance, and what each does to the roll. Those not named do nothing to it.
VEIKKO_ATTACKS = {
    ("Husk", "Veikko"): {"Weakened": DOWN, "Prone": DOWN, "Blinded": DOWN},
    ("Husk", "Husk"): {"Weakened": UP, "Prone": UP, "Impaired": UP, "Paralyzed": NO_TEST},
    ("Ansa", "Veikko"): {"Weakened": DOWN, "Prone": DOWN},
    ("Ansa", "Ansa"): {"Impaired": UP, "Paralyzed": NO_TEST},
}
VEIKKO_DEFENDS = {
    ("Husk", "Veikko"): {"Weakened": DOWN, "Prone": DOWN, "Impaired": DOWN, "Paralyzed": NO_TEST},
    ("Husk", "Husk"): {"Weakened": UP, "Prone": UP, "Blinded": UP},
    ("Ansa", "Veikko"): {"Weakened": DOWN, "Prone": DOWN, "Paralyzed": NO_TEST},
    ("Ansa", "Ansa"): {"Blinded": UP},
}


@pytest.mark.parametrize(("other", "sufferer"), VEIKKO_ATTACKS)
def test_hindrances_on_an_attack(cast, other, sufferer):
    fight = Fight.begun(cast)
    for hindrance in Hindrance:
        change(fight[sufferer].body, hindered={hindrance: None})
        veikko = fight["Veikko"]
        test = veikko.fighter_with_sheet.attack_test(veikko.choice("unarmed"), fight[other].fighter)
        assert (test and test.edge) == VEIKKO_ATTACKS[other, sufferer].get(hindrance, ""), hindrance


@pytest.mark.parametrize(("other", "sufferer"), VEIKKO_DEFENDS)
def test_hindrances_on_a_defence(cast, other, sufferer):
    fight = Fight.begun(cast)
    fight.attack(other, "Veikko", 5, using="unarmed", anyway=True)
    for hindrance in Hindrance:
        change(fight[sufferer].body, hindered={hindrance: None})
        edges = {test.edge for test in Defence.objects.get().tests().values()} or {NO_TEST}
        assert edges == {VEIKKO_DEFENDS[other, sufferer].get(hindrance, "")}, hindrance


def test_a_prone_character_dodges_a_blinded_foe_with_one_die(cast):
    fight = Fight.begun(cast)
    fight.next()
    fight.attack("Husk", "Veikko")
    (
        change(cast.veikko, hindered={"Prone": None}),
        change(fight["Husk"].body, hindered={"Blinded": None}),
    )
    entry = fight.defend(10)
    assert len(entry.lines.first().dice) == 1
    assert "These cancel" in told(entry)


def test_the_paralyzed_are_hit_without_a_test(cast):
    fight = Fight.begun(cast)
    (
        change(fight["Husk"].body, hindered={"Paralyzed": None}),
        change(cast.ansa, hindered={"Paralyzed": None}),
    )
    fight.attack("Veikko", "Husk", 6)
    fight.attack("Husk", "Ansa", 4, anyway=True)
    assert (fight.hp("Husk"), fight.hp("Ansa"), fight.waiting()) == (14, 8, [])
