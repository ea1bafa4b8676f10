"""A turn in a fight: attacking, moving and the rest."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import resolve

from bot.asking import Ask
from bot.commands import whom
from bot.messages import Button, Reply, bold, joined
from bot.picking import Suggestion, matching, pick_several
from bot.registry import Option, button, command
from campaigns.models import Entry, Member
from campaigns.refusals import Refused
from encounters.actions import attacks, turn
from encounters.models import Combatant
from encounters.models.creature import AttackChoice
from encounters.options import Aim, Options
from engine import access

# The routes that a sheet's buttons for a turn post to, and the handlers that stand for them here.
_ROUTES = {"move_left": "move", "move_right": "move", "stand_up": "stand_up", "aid": "aid"}


@dataclass(frozen=True)
class Way:
    """Someone, and one thing that they could attack or act with."""

    options: Options
    choice: AttackChoice

    def aims(self, ask: Ask) -> list[Suggestion[Aim]]:
        return [
            Suggestion(aim, aim.id, aim.name, self._note(aim))
            for aim in self.options.aims(self.choice, ask.intent.adjustment.influence)
        ]

    def _note(self, aim: Aim) -> str:
        if aim.why_not:
            return f"{self.options.combatant} {aim.why_not}"
        chance = aim.test and f"{aim.test.percent} with {self.choice.noun}"
        return joined(chance, aim.band, aim.state)


def _turns(ask: Ask) -> list[Options]:
    return [board.options_of(each) for board in whom.boards(ask) for each in board.seen]


def _has_more_to_do(options: Options) -> bool:
    return options.may_finish and not (options.combatant.foe and options.fighter.has_finished)


def _plays(member: Member, combatant: Combatant) -> bool:
    """A GM plays the creatures, and a player may stand in for a friend who is away."""
    return bool(combatant.foe) if member.is_gm else access.may_edit(member, combatant)


def _attackers(ask: Ask) -> list[Options]:
    """Whoever is named. Otherwise those whom the asker plays, if it is their turn."""
    everyone = _turns(ask)
    if ask["character"]:
        named = whom.body(ask)
        found = [each for each in everyone if each.combatant.body == named]
    else:
        own = [each for each in everyone if each.combatant.keeper_id == ask.member.pk]
        played = (each for each in everyone if each in own or _plays(ask.member, each.combatant))
        found = list(filter(_has_more_to_do, played)) or own
    if found:
        return found
    if everyone and ask.member.is_gm and not ask["character"]:
        raise Refused("No creature is to act. Name someone, with the character option.")
    raise Refused("That takes being in a fight. Outside one, /use rolls a weapon.")


def _all_ways(ask: Ask) -> list[Suggestion[Way]]:
    found = []
    for way in (Way(o, choice) for o in _attackers(ask) for choice in o.combatant.choices):
        aims = (each.thing for each in way.aims(ask))
        tests = (aim.test for aim in aims if aim.test and aim.is_likely and not aim.why_not)
        best = max(tests, key=lambda test: test.chance, default=None)
        note = joined(way.choice.attack.damage, best and best.percent)
        found.append(Suggestion(way, way.choice.key, str(way.choice), note))
    return found


def _ways(ask: Ask) -> list[Way]:
    """What is named, or else the attacks that a sheet would offer."""
    if ask["using"]:
        return matching(ask["using"], _all_ways(ask))
    ways = []
    for options in _attackers(ask):
        every = list(map(options.using, options.combatant.choices))
        # When none is allowed now, the first is offered, and its button says why not.
        usual = options.attacks or sorted(every, key=lambda each: not each.is_aimed_at_foes)[:1]
        ways += [Way(options, each.choice) for each in usual if each.choice]
    return ways


def targets(ask: Ask) -> list[Suggestion[Aim]]:
    aims = [aim for way in _ways(ask) for aim in way.aims(ask)]
    return sorted(aims, key=lambda each: (not each.thing.is_likely, bool(each.thing.why_not)))


@command(
    "Attack. With no options, it offers your attacks and moves",
    Option("target", "Whom. Put commas between several", suggest=targets),
    Option("using", "With what", suggest=_all_ways),
    whom.MODIFIER,
    whom.EDGE,
    whom.NARRATION,
    whom.BODY,
)
def attack(ask: Ask) -> Reply:
    ways = _ways(ask)
    if len(ways) == 1 and (
        ask["target"] or (ask["using"] and not ways[0].choice.attack.takes_target)
    ):
        attacker, aimed = ways[0].options.combatant, [aim.id for aim in _named(ask, ways[0])]
        seen = {str(each.combatant.pk): each.combatant for each in _turns(ask)}
        entry = attacks.attack(ask.intent, attacker, ways[0].choice.key, [seen[i] for i in aimed])
        return _rest_of_turn(ask, entry, attacker)
    attackers = _attackers(ask)
    buttons = [each for way in ways for each in _offers(ask, way, is_alone=len(attackers) == 1)]
    buttons += _moves(attackers[0]) if len(attackers) == 1 else map(_turn_of, attackers)
    return Reply(list(map(_standing, attackers)), buttons)


def _named(ask: Ask, way: Way) -> list[Aim]:
    return pick_several(ask["target"], way.aims(ask)) if ask["target"] else []


def _offers(ask: Ask, way: Way, *, is_alone: bool) -> Iterator[Button]:
    """A button for each likely target in reach, or with none in reach for the others."""
    likely = [each.thing for each in way.aims(ask) if each.thing.is_likely]
    groups = [[aim] for aim in [aim for aim in likely if not aim.why_not] or likely]
    if ask["target"] or not way.choice.attack.takes_target:
        groups = [_named(ask, way)]
    attacker = way.options.combatant
    for aims in groups:
        label = str(way.choice) if is_alone else f"{attacker}: {way.choice}"
        at = (f"{aim.name} {_chance(aim)}".strip() for aim in aims)
        options = ask.options | {"character": str(attacker.body.pk), "using": way.choice.key}
        options["target"] = ",".join(aim.id for aim in aims)
        yield Button(
            f"{label} → {', '.join(at)}" if aims else label, "attack", main=True, **options
        )


def _chance(aim: Aim) -> str:
    return "(out of reach)" if aim.why_not else aim.test.percent if aim.test else ""


def _standing(options: Options) -> str:
    why_not = options.turn.why_not_act()
    return bold(options.combatant, options.left if options.may_finish else why_not)


def _turn_of(options: Options) -> Button:
    return Button(f"More for {options.combatant}", "attack", character=options.combatant.body.pk)


def _moves(options: Options) -> Iterator[Button]:
    for option in options.open:
        route = resolve(option.url)
        if does := _ROUTES.get(route.url_name or ""):
            yield Button(option.label, does, **route.kwargs)
    if options.may_finish:
        yield Button("End turn", "finish", combatant_id=options.combatant.pk)


def _rest_of_turn(ask: Ask, entry: Entry, combatant: Combatant) -> Reply:
    reply = ask.told(entry)
    for options in _turns(ask):
        if options.combatant == combatant and _has_more_to_do(options):
            reply.rows.append(_standing(options))
            if options.attacks:
                reply.buttons = [Button("Attack", "attack", main=True, character=combatant.body.pk)]
            reply.buttons += _moves(options)
    return reply


@button
def move(ask: Ask) -> Reply:
    combatant = ask.row(Combatant, "combatant_id")
    return _rest_of_turn(ask, turn.move(ask.intent, combatant, int(ask["step"])), combatant)


@button
def stand_up(ask: Ask) -> Reply:
    combatant = ask.row(Combatant, "combatant_id")
    return _rest_of_turn(ask, turn.stand_up(ask.intent, combatant), combatant)


@button
def aid(ask: Ask) -> Reply:
    combatant, patient = ask.row(Combatant, "combatant_id"), ask.row(Combatant, "patient_id")
    return _rest_of_turn(ask, turn.aid(ask.intent, combatant, patient), combatant)


@button
def finish(ask: Ask) -> Entry:
    return turn.finish_turn(ask.intent, ask.row(Combatant, "combatant_id"))
