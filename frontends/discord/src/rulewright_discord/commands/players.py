"""The commands that everybody has."""

import asyncio
from functools import partial

from discord import app_commands

from rulewright import GM, Block, Refused, Text, dice

from .. import reading
from ..answering import answered, defer, explain, say
from ..drawing import messages
from ..hall import Interaction
from ..notes import Desk, Errand
from ..planning import queue_letters
from . import choices

_LONGEST_ROLL = 900


@app_commands.command()
@app_commands.autocomplete(action=choices.moves, player=choices.seats)
@answered
async def act(interaction: Interaction, action: str, player: str | None = None) -> None:
    """Make a move. Only you see the answer.

    Args:
        action: What you do.
        player: For the GM: the player who does it.
    """
    table = interaction.client.table_for(interaction)

    def job(desk: Desk) -> list[str]:
        name = desk.name_of(interaction.user.id)
        if name is None:
            raise Refused("You have no seat in this game.")
        if player and name != GM:
            raise Refused("Only the GM can act for another player.")
        done = desk.saved.act(player or name, action, at=interaction.created_at, send_refusal=False)
        reading.answer(desk, done)
        return messages([Text(f"Done: {action}", "strong"), *done.report(name).blocks])

    await say(interaction, await table.do(job))
    await table.update()


@app_commands.command()
@answered
async def status(interaction: Interaction) -> None:
    """See the game as you know it, with your own sheet or role. Only you see the answer."""

    def job(desk: Desk) -> list[str]:
        return messages(desk.saved.status(desk.name_of(interaction.user.id)).report().blocks)

    await say(interaction, await interaction.client.table_for(interaction).do(job))


@app_commands.command()
@answered
async def mail(interaction: Interaction, again: bool = False) -> None:
    """Fetch the private messages that the bot could not send you.

    Args:
        again: Show those that you have had before, too.
    """
    table, account = interaction.client.table_for(interaction), interaction.user.id

    def earlier(desk: Desk) -> list[str]:
        letters = desk.saved.outbox(sent=True).letters
        name = desk.name_of(account)
        return messages(block for each in letters if each.to == name for block in each.blocks)

    def next_errand(desk: Desk) -> Errand | None:
        queue_letters(desk)
        return next((errand for errand in desk.notes.errands if errand.to == account), None)

    shown = await table.do(earlier) if again else []
    await say(interaction, shown)
    async with table.lock:
        while errand := await table.at_desk(next_errand):
            await say(interaction, errand.parts, errand.buttons)
            await table.at_desk(partial(Desk.done, errand=errand))
            shown += errand.parts
    if not shown:
        await say(interaction, ["There is nothing new for you."])


@app_commands.command()
async def roll(interaction: Interaction, expression: str) -> None:
    """Roll dice for all to see. It is no part of the game.

    Args:
        expression: Such as 4d6kh3+2.
    """
    try:
        dice.parse(expression)  # A slip is answered in private, so it is looked for first.
        await defer(interaction, private=False)
        rolled = await asyncio.to_thread(dice.roll, expression)
    except dice.DiceError as error:
        await explain(interaction, error)
    else:
        await interaction.followup.send(messages([Text(rolled.text(_LONGEST_ROLL))])[0])


@app_commands.command()
@answered
async def odds(interaction: Interaction, expression: str, at_least: int | None = None) -> None:
    """See the chances of a roll. Only you see the answer.

    Args:
        expression: Such as 4d6kh3+2.
        at_least: Also give the chance of this total or more.
    """
    chances = await asyncio.to_thread(dice.odds, expression)
    spread = f"mean {float(chances.mean):.2f}, standard deviation {float(chances.deviation):.2f}"
    blocks: list[Block] = [Text(f"{expression}: {spread}", "strong")]
    if at_least is not None:
        blocks.append(Text(f"At least {at_least}: {float(chances.at_least(at_least)):.2%}"))
    await say(interaction, messages(blocks))
