"""A GM runs a fight."""

from bot.asking import Ask
from bot.channel.fights import ending
from bot.messages import Button, Reply
from bot.registry import button, command
from campaigns.models import Entry
from campaigns.refusals import Refused
from encounters.actions import opposition, running
from encounters.board import Board
from encounters.models import Encounter
from rules.turns import Phase
from sheets.models import Character

State = Encounter.State


@command("For GMs: open the fight’s next phase, or start a prepared fight")
def next_(ask: Ask) -> Entry | Reply:
    fights = Encounter.objects.filter(campaign=ask.gm.campaign).exclude(state=State.ENDED)
    if len(under_way := [each for each in fights if each.is_running]) == 1:
        # "Do it anyway" must end this phase, and not whichever is open when it is pressed.
        ask.name, ask.options = "advance", ending(under_way[0])
        return advance(ask)
    buttons = [Button(f"Next phase of {each}", "advance", **ending(each)) for each in under_way]
    for each in () if under_way else fights:
        does = "resume" if each.state == State.PAUSED else "start"
        buttons.append(Button(f"{does.capitalize()} {each}", does, fight=each.pk))
    if not buttons:
        raise Refused("No fight is running. Prepare one on the GM screen.")
    return Reply(["Which fight?" if under_way else "No fight is running."], buttons)


@button
def advance(ask: Ask) -> Entry:
    fight = ask.row(Encounter, "fight")
    board, phase = Board(fight, ask.gm), (int(ask["round"]), Phase(ask["phase"]))
    if phase == (fight.round, fight.phase):
        if board.defences:
            ask.confirm("A defence still waits. Moving on keeps it open.")
        elif board.awaiting_initiative:
            ask.confirm("Not everyone has rolled initiative, and they may miss this phase.")
    return running.next_phase(ask.intent, fight, *phase)


@button
def start(ask: Ask) -> Entry:
    if not (party := list(Character.objects.party(ask.gm.campaign_id).filter(fighting_in=None))):
        raise Refused("Nobody is free: everyone is benched or already in a fight.")
    return running.start(ask.intent, ask.row(Encounter, "fight"), party)


@button
def resume(ask: Ask) -> Entry:
    return running.resume(ask.intent, ask.row(Encounter, "fight"))


@button
def foes_act(ask: Ask) -> Entry:
    return opposition.foes_act(ask.intent, ask.row(Encounter, "fight"))


@button
def end(ask: Ask) -> Entry:
    fight = ask.row(Encounter, "fight")
    if Board(fight, ask.gm).is_unsettled and fight.state != State.ENDED:
        ask.confirm("Foes still stand, or a defence waits. End it all the same?")
    return running.end(ask.intent, fight)
