import functools

from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """A page names dozens of files, whose addresses stay the same while the process runs."""

    @functools.cache  # noqa: B019 (there is one storage, which lives for good)
    def url(self, name: str, force: bool = False) -> str:
        return str(super().url(name, force))
