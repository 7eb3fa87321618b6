"""A server on simcord, which runs the bot unchanged against an offline Discord."""

import itertools
from contextlib import asynccontextmanager, contextmanager

import discord
import pytest
import simcord

from rulewright import SavedGame
from rulewright_discord import bot as bot_module
from rulewright_discord.bot import Bot

NAMES = ("Ana", "Bo", "Cy", "Dee", "Eli")


class Server:
    """One channel, its GM, five players and a stranger."""

    def __init__(self, env, folder):
        self.env, self.folder = env, folder
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("town")
        mods = self.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
        self.gm = self.member("Gwen", roles=[mods])
        self.players = {name: self.member(name) for name in NAMES}
        self.stranger = self.member("Zed")

    def member(self, name, **details):
        return self.guild.add_member(self.env.create_user(name.lower()), nick=name, **details)

    async def begin(self, ruleset="mafia", players=5, **options):
        await self.slash(self.gm, "start", ruleset=ruleset, **options)
        sign_up = self.channel.last_message
        for player in list(self.players.values())[:players]:
            await player.click(sign_up, label="Join")
        answer = words_of(await self.gm.click(sign_up, label="Begin (GM)"))
        assert "has begun" in answer

    async def begin_town(self, *roles, options=""):
        """Mafia, with these roles for Ana, Bo, Cy, Dee and Eli."""
        roles = roles or ("Mafioso", "Cop", "Townie", "Townie", "Townie")
        rows = "".join(
            f'[[players]]\nname = "{name}"\nrole = "{role}"\n'
            for name, role in zip(NAMES, roles, strict=True)
        )
        await self.begin(setup=("town.toml", rows.encode()), options=options)

    async def slash(self, member, command, /, **options):
        """The answer, which must be for that member's eyes only."""
        result = await member.slash(self.channel, command, **options)
        assert all(message.ephemeral for message in (result.response, *result.followups))
        return words_of(result)

    async def post(self, name, text):
        await self.env.advance_time(1)
        return await self.players[name].send(self.channel, text)

    async def whisper(self, name, text):
        await self.env.advance_time(1)
        return await self.players[name].send_dm(text)

    async def wait(self, **span):
        await self.env.advance_time(span.get("hours", 0) * 3600 + span.get("seconds", 0))

    @asynccontextmanager
    async def stopped(self):
        """The bot is away, and a client that does nothing has its place."""
        await self.env.restart_bot(discord.Client(intents=discord.Intents.default()))
        yield
        await self.env.restart_bot(Bot(self.folder))

    @contextmanager
    def save(self):
        [path] = self.folder.glob("*.game")
        with SavedGame.open(path, write=True) as saved:
            yield saved

    def seen(self, channel=None):
        """What the bot has put in the channel for everybody."""
        history = (channel or self.channel).history(viewer=self.stranger if not channel else None)
        return [message for message in history if message.author.id == self.env.bot.user.id]

    def said(self):
        return [message.content for message in self.seen()]

    def mail(self, member):
        return [message.content for message in self.seen(member.user.dm_channel)]

    def board(self):
        [board] = [message for message in self.seen() if message.embeds]
        return "\n".join(embed.description for embed in board.embeds)

    def reactions(self, post):
        [now] = [message for message in self.channel.history() if message.id == post.id]
        return [str(reaction.emoji) for reaction in now.reactions]

    def events(self, kind=None):
        with self.save() as saved:
            events = saved.log("gm", kind=kind).report().data["events"]
        return [event["text"] for event in events if not event.get("taken_back")]

    def actions(self):
        """Those that the record has applied from posts, in order."""
        with self.save() as saved:
            posts = saved.inbox("gm", everything=True).posts
        return [f"{post.author}: {taken.action}" for post in posts for taken in post.taken]

    def inbox(self):
        with self.save() as saved:
            return [(post.author, post.status) for post in saved.inbox("gm").posts]

    def words_of(self, result):
        return words_of(result)


def words_of(result):
    messages = [result.response, *result.followups]
    return "\n".join({m.id: m.content for m in messages if m and m.content}.values())


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def open_server(tmp_path, monkeypatch):
    """The bot looks at the clock only every ten minutes, so that days pass quickly."""
    monkeypatch.setattr(bot_module, "CHECK_SECONDS", 600)
    numbers = itertools.count()

    @asynccontextmanager
    async def opened(**options):
        (folder := tmp_path / str(next(numbers))).mkdir()
        async with simcord.run(Bot(folder), settle_timeout=120, **options) as env:
            yield Server(env, folder)

    return opened


@pytest.fixture
async def server(open_server):
    async with open_server() as server:
        yield server
