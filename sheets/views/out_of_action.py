from engine.web.shortcuts import button
from sheets.actions import out_of_action
from sheets.models import Character

receive_help = button(out_of_action.receive_help, Character)
roll = button(out_of_action.roll_out_of_action, Character)
confirm_death = button(out_of_action.confirm_death, Character)
spare = button(out_of_action.spare, Character)
