"""What the formats of DiscordChatExporter share."""

from rulewright.threads import Person

NO_DISCRIMINATOR = ("", "0", "0000")


def without_discriminator(full_name: str) -> tuple[str, str]:
    """The two parts of a name like dan#1234. Today only bots have such a number."""
    name, mark, number = full_name.rpartition("#")
    return (name, number) if mark and len(number) == 4 and number.isdigit() else (full_name, "")


def proxy(name: str) -> Person:
    """A webhook has one id for everybody who posts through it, so that is nobody's account."""
    return Person(name, is_bot=True, is_proxy=True)
