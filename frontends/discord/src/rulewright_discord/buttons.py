"""What each button does."""

import asyncio
from functools import partial

from rulewright import GM, Refused

from . import reading
from .answering import answered, say
from .drawing import plain
from .hall import Interaction
from .notes import Desk, Notes


@answered
async def press(interaction: Interaction) -> None:
    kind, *about = (interaction.custom_id or "").split(":")
    if kind == "join":
        await join(interaction, None)
    elif kind == "leave":
        await _leave(interaction)
    elif kind == "begin":
        await _begin(interaction)
    else:
        channel, seal = about
        if not (table := interaction.client.tables.get(int(channel))):
            raise Refused("That game is no longer running.")
        account = interaction.user.id
        await table.do(partial(_rule, account, seal, kind == "accept"))
        await say(interaction, ["Confirmed." if kind == "accept" else "Ignored."])
        await table.update()


def _rule(account: int, seal: str, accept: bool, desk: Desk) -> None:
    posts = desk.saved.inbox(GM).posts
    post = next((post for post in posts if reading.seal_of(post) == seal), None)
    if post is None:
        raise Refused("That post has been dealt with, or has changed.")
    name = desk.name_of(account)
    is_own_guess = name == post.author and post.status in ("unclear", "unread")
    if name != GM and not is_own_guess:
        raise Refused("Only the post's author or the GM can confirm it.")
    reading.answer(desk, desk.saved.rule(post.number, accept=accept, ignore=not accept))


async def join(interaction: Interaction, name: str | None) -> None:
    hall, user = interaction.client, interaction.user
    async with hall.lobby_lock:
        lobby = await hall.lobby_in(interaction.channel_id)
        lobby.join(user.id, name or user.display_name, insists=name is not None)
        await hall.show_lobby(lobby)
    await say(interaction, plain(f"You have joined as {lobby.joined[user.id]}."))


async def _leave(interaction: Interaction) -> None:
    hall = interaction.client
    async with hall.lobby_lock:
        lobby = await hall.lobby_in(interaction.channel_id)
        lobby.joined.pop(interaction.user.id, None)
        await hall.show_lobby(lobby)
    await say(interaction, ["You are not in this game."])


async def _begin(interaction: Interaction) -> None:
    hall, now = interaction.client, interaction.created_at
    async with hall.lobby_lock:
        lobby = await hall.lobby_in(interaction.channel_id)
        if interaction.user.id != lobby.gm:
            raise Refused("Only the GM can begin the game.")
        if lobby.channel in hall.tables:
            raise Refused("The game has begun already.")
        notes = Notes(channel=lobby.channel, gm=lobby.gm, began=interaction.id)
        name = getattr(interaction.channel, "name", "")
        path = await asyncio.to_thread(lobby.begin, hall.folder, name, notes, now)
        table = await hall.open_table(path, notes)
    await say(interaction, plain(f"The game has begun. It is saved as {path.name}."))
    await table.update()
