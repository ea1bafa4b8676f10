from typing import Any

from django import template

from accounts.models import User
from notices.reading import Reader

register = template.Library()


@register.inclusion_tag("notices/list.html")
def notices_of(user: User) -> dict[str, Any]:
    return {"items": Reader(user).items}
