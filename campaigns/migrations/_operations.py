"""Migrations use these, so they change no more than a released migration does."""

from collections.abc import Sequence

from django.db import migrations
from django.db.migrations.state import ProjectState


class AlterValidation(migrations.SeparateDatabaseAndState):
    """Changes to fields that no table needs to know of, such as new validators.

    Django rebuilds every related model after each, which for a hundred takes seconds of a first
    start or an upgrade. Here it does so once.
    """

    def __init__(self, state_operations: Sequence[migrations.AlterField]) -> None:
        super().__init__(state_operations=state_operations)

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        for operation in self.state_operations:
            operation.state_forwards(app_label, state)
            state.clear_delayed_apps_cache()
