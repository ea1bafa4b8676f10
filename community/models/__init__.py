from community.models.games import Game, SignUp

__all__ = ["Game", "SignUp"]
