"""The commands that are for the GM alone. Only the GM sees their answers."""

from collections.abc import Callable

import discord
from discord import app_commands

from rulewright import GM, Done, NeedsRewrite, Refused, SavedGame, Text, Undone
from rulewright.schedule import USUAL_HOURS, schedule_of, set_schedule

from .. import reading
from ..answering import answered, say
from ..drawing import messages
from ..hall import Interaction
from ..notes import Desk
from ..table import ChannelTable
from . import choices

_MOST_POSTS = 10


def _table_of_the_gm(interaction: Interaction) -> ChannelTable:
    table = interaction.client.table_for(interaction)
    if interaction.user.id != table.notes.gm:
        raise Refused("That command is for the GM.")
    return table


async def _change(interaction: Interaction, change: Callable[[SavedGame], Done | Undone]) -> None:
    table = _table_of_the_gm(interaction)

    def job(desk: Desk) -> list[str]:
        done = change(desk.saved)
        if isinstance(done, Done):
            reading.answer(desk, done)
        return _report(done)

    try:
        await say(interaction, await table.do(job))
    except NeedsRewrite as needs:
        await say(interaction, messages(needs.preview.report(GM).blocks))
        raise
    await table.update()


def _report(done: Done | Undone) -> list[str]:
    return messages([*done.report(GM).blocks, *map(Text, done.for_gm(GM))])


@app_commands.command()
@answered
async def advance(interaction: Interaction) -> None:
    """GM: end this round or phase, and post what happens."""
    await _change(interaction, lambda saved: saved.act(GM, "advance", at=interaction.created_at))


@app_commands.command()
@answered
async def preview(interaction: Interaction) -> None:
    """GM: see what /advance would do. Nothing changes."""
    table, now = _table_of_the_gm(interaction), interaction.created_at

    def job(desk: Desk) -> list[str]:
        return _report(desk.saved.act(GM, "advance", at=now, dry_run=True))

    await say(interaction, await table.do(job))


@app_commands.command()
@answered
async def undo(interaction: Interaction, count: app_commands.Range[int, 1, 100] = 1) -> None:
    """GM: take back the last command or post.

    Args:
        count: How many to take back.
    """
    await _change(interaction, lambda saved: saved.undo(count))


@app_commands.command()
@answered
async def inbox(interaction: Interaction) -> None:
    """GM: see the posts that wait for your ruling."""
    table = _table_of_the_gm(interaction)
    posts = await table.do(lambda desk: desk.saved.inbox(GM).posts)
    for post in posts[:_MOST_POSTS]:
        buttons = reading.buttons_for(post, table.notes.channel)
        await say(interaction, messages(reading.for_the_gm(post)), buttons)
    if len(posts) > _MOST_POSTS:
        await say(interaction, [f"{len(posts) - _MOST_POSTS} more wait behind these."])
    elif not posts:
        await say(interaction, ["Nothing waits for you."])


@app_commands.command()
@answered
async def rule(interaction: Interaction, post: int, meant: str = "", rewrite: bool = False) -> None:
    """GM: say what a post meant.

    Args:
        post: Its number in the inbox.
        meant: The action, such as: vote Eli. Leave it out to take the guess.
        rewrite: Go ahead even if that changes what players have been told.
    """
    await _change(
        interaction, lambda saved: saved.rule(post, meant or (), accept=not meant, rewrite=rewrite)
    )


@app_commands.command()
@app_commands.autocomplete(player=choices.seats)
@answered
async def replace(
    interaction: Interaction, player: str, newcomer: discord.Member, name: str = ""
) -> None:
    """GM: give a player's seat, as it is, to somebody else.

    Args:
        player: The one who leaves.
        newcomer: The one who takes the seat.
        name: What they are called in the game, if not what they are called here.
    """

    def change(saved: SavedGame) -> Done:
        if newcomer.bot or newcomer == interaction.user:
            raise Refused("Neither a bot nor the GM can take a seat.")
        new_name, now = name or newcomer.display_name, interaction.created_at
        done = saved.act(GM, f"replace {player} {new_name}", at=now)
        saved.act(GM, f"alias {new_name} {newcomer.id}", at=now)
        return done

    await _change(interaction, change)


@app_commands.command()
@answered
async def edit(interaction: Interaction, path: str, value: str) -> None:
    """GM: override one value of the game.

    Args:
        path: Such as players.Dan.hp, or options.proxies.
        value: What it becomes.
    """
    await _change(interaction, lambda saved: saved.edit(path, value, at=interaction.created_at))


@app_commands.command()
@answered
async def schedule(interaction: Interaction, advance: bool, hours: float | None = None) -> None:
    """GM: have the bot advance the game by itself at each deadline.

    Args:
        advance: Whether it does.
        hours: How long a round lasts where the rules give no deadline.
    """
    table = _table_of_the_gm(interaction)

    def job(desk: Desk) -> None:
        set_schedule(desk.saved, schedule_of(desk.saved)._replace(advance=advance, hours=hours))

    await table.do(job)
    words = "You advance the game yourself."
    if advance:
        length = f"a round lasts {hours or USUAL_HOURS:g} hours"
        words = f"The bot advances at each deadline. Where the rules give none, {length}."
    await say(interaction, [words])
    await table.update()
