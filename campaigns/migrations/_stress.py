def stress_by_wording(tag: str, text: str) -> str:
    """The words to colour in a line from release 0.1.0, in a database or in an export."""
    if tag in ("pass", "fail"):
        return text.partition(" ")[0][:200]
    ends_in_result = tag in ("critical", "fumble", "stigma", "tarring") and ": " in text
    return text.rpartition(": ")[2][-200:] if ends_in_result else ""
