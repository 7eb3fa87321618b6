"""What the bot must be allowed to do in a game's channel."""

import discord

from rulewright import listed

NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "read_message_history": "Read Message History",
    "add_reactions": "Add Reactions",
    "embed_links": "Embed Links",
}
ASKED_FOR = discord.Permissions(
    **dict.fromkeys(NEEDED, True), send_messages_in_threads=True, pin_messages=True
)


def invitation(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=ASKED_FOR)


def problem_in(channel: object) -> str:
    """What the bot lacks in a channel, with the remedy; or nothing."""
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return "The bot cannot see the game's channel. Give it the permission View Channel there."
    given = channel.permissions_for(channel.guild.me)
    if isinstance(channel, discord.Thread):
        given.send_messages = given.send_messages_in_threads
    lacking = [title for name, title in NEEDED.items() if not getattr(given, name)]
    if not lacking:
        return ""
    return (
        f"In #{channel.name}, the bot lacks {listed(lacking)}. Open Edit Channel, then "
        "Permissions, and allow that for the bot's role."
    )
