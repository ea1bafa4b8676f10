"""The channel's messages that have buttons: each fight, each roll that waits, each coming game.

They are worked out afresh from the game, as the whole table sees it. So Undo and Amend need nothing
of their own, and a secret changes none of them.
"""
