"""Who may see something: the table, the GMs, or the GMs and one member, named by id."""

from uuid import UUID

TABLE = "table"
GMS = "gms"


def private_to(member_id: UUID | None) -> str:
    return member_id.hex if member_id else GMS
