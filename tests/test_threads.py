"""Discord's exports, and posts that are repeated, late or edited."""

import json

import pytest

RULE = "=" * 62


def typed(*posts):
    return "\n\n".join(f"[{time}] {author}\n{text}" for time, author, text in posts)


def exported(*posts, **extra):
    """DiscordChatExporter's JSON. A post's id comes from its time, as Discord's does."""
    messages = [
        {
            "id": "".join(filter(str.isdigit, time)),
            "type": "Default",
            "timestamp": time,
            "timestampEdited": None,
            "content": text,
            "author": person(author) if isinstance(author, str) else author,
            "mentions": [],
        }
        | extra
        for time, author, text in posts
    ]
    return json.dumps({"guild": {}, "channel": {}, "messages": messages})


def person(name, nickname=None, account=None, bot=False):
    return {"id": account or f"id-{name}", "name": name, "nickname": nickname or name, "isBot": bot}


def summary(report):
    posts = [post for key in ("applied", "refused", "unclear") for post in report[key]]
    return [(post["author"], post.get("action") or post["kind"]) for post in posts]


BLOCK = ("2027-01-04 18:09", "Dan", "**no**\nblock")
SHOT = ("2027-01-04 19:30", "Zoë", "**bang**\nRifle @Dan")
BOTH = [("Dan", "block"), ("Zoë", "use Rifle on Dan")]


def as_json(post, clock):
    return (f"2027-01-04T{clock}", *post[1:])


def test_the_text_export_is_read_without_what_the_author_did_not_write(arena):
    thread = (
        f"{RULE}\nGuild: MAS\nChannel: Arena / chapter\n{RULE}\n\n"
        "[1/14/2027 6:09\u202fPM] dan#1234 (pinned)\nblock\n\n{Reactions}\n🔥 (2)\n\n\n"
        "[1/14/2027 6:10 PM] Dani\n\n\n{Forwarded Message}\nregen\n\n\n"
        "[1/14/2027 6:11 PM] Big Mo\nlook\n\n{Embed}\ndodge\n\n\n"
        "[1/14/2027 7:30 PM] Zoë\n**bang**\nRifle @Dan\n\n\n"
        f"{RULE}\nExported 4 message(s)\n{RULE}\n"
    )
    report = arena.read(thread, "--as", "gm")
    assert summary(report) == BOTH
    assert report["remarks"] == []
    assert report["applied"][1]["time"] == "2027-01-14T19:30:00+00:00"


def test_reading_the_same_thread_again_changes_nothing(arena):
    arena("read", arena.chapter_1)
    for _ in range(2):
        before = arena.path.read_bytes()
        assert summary(arena.json("read", arena.chapter_1)) == []
        assert arena.path.read_bytes() == before
        arena("act", "gm", "advance", "--at", "2027-01-04T22:00")


@pytest.mark.parametrize(
    "clocks",
    [("18:09:41.73+01:00", "19:30:05+01:00"), ("12:39:41+00:00", "14:00:05+00:00")],
)
@pytest.mark.parametrize("json_first", [True, False])
def test_a_post_is_known_in_another_format_and_zone(arena, clocks, json_first):
    threads = [typed(BLOCK, SHOT), exported(as_json(BLOCK, clocks[0]), as_json(SHOT, clocks[1]))]
    assert summary(arena.read(threads[json_first])) == BOTH
    assert summary(arena.read(threads[not json_first])) == []


def test_one_post_alone_in_another_zone_is_not_guessed_at(arena):
    arena.read(typed(BLOCK))
    report = arena.read(exported(as_json(BLOCK, "23:09:41+00:00")))
    assert summary(report) == [("Dan", "repeat")]
    assert "timezone" in report["unclear"][0]["reason"]


def test_a_time_with_no_zone_is_in_the_games(new_arena):
    arena = new_arena("ny.game", "--set", "timezone=America/New_York")
    arena.read(typed(BLOCK))
    assert summary(arena.read(exported(as_json(BLOCK, "23:09:41+00:00")))) == []


@pytest.mark.parametrize("later", ["2027-01-04 18:10", "2027-01-04 23:11", "2027-01-05 18:09"])
@pytest.mark.parametrize("whole_channel", [True, False])
def test_the_same_words_later_are_a_new_post(arena, later, whole_channel):
    arena.read(typed(BLOCK))
    again = typed(*[BLOCK] * whole_channel, (later, *BLOCK[1:]))
    assert summary(arena.read(again)) == [("Dan", "block")]


def test_exports_that_overlap_are_one_thread(arena, tmp_path):
    files = [tmp_path / name for name in ("monday", "tuesday", "json")]
    files[0].write_text(typed(BLOCK), "utf-8")
    files[1].write_text(typed(BLOCK, SHOT), "utf-16")
    files[2].write_text(exported(as_json(BLOCK, "18:09:41Z"), as_json(SHOT, "19:30:05Z")), "utf-8")
    assert summary(arena.json("read", *files)) == BOTH
    arena("undo")
    assert arena.json("status")["step"] == 0


def test_an_alias_makes_an_unclear_post_count_with_no_second_read(arena):
    thread = typed(("2027-01-04 18:00", "Dan", "wait 45\nblock"), (*SHOT[:2], "Rifle @Sparky"))
    assert summary(arena.read(thread)) == [("Dan", "refused"), ("Zoë", "unclear")]
    arena("act", "gm", "alias", "Dan", "Sparky")
    assert arena.column("plan")["Zoë"] == "use Rifle on Dan"
    assert summary(arena.read(thread)) == []


def test_an_old_unclear_post_does_not_replace_a_newer_action(arena):
    thread = typed((*SHOT[:2], "Rifle @Sparky"), ("2027-01-04 20:00", "Zoë", "dodge"))
    arena.read(thread)
    arena("act", "gm", "alias", "Dan", "Sparky")
    assert summary(arena.read(thread)) == []
    assert arena.column("plan")["Zoë"] == "dodge"


def test_nothing_is_late_in_the_first_round(new_arena):
    arena = new_arena("after.game", "--at", "2027-02-01T12:00")
    assert summary(arena.read(typed(BLOCK, SHOT))) == BOTH


def test_a_post_from_before_the_round_opened_is_late(arena):
    arena("act", "gm", "advance", "--at", "2027-01-04T19:00")
    thread = typed(BLOCK, ("2027-01-04 18:10", "Dani", "just talk"), SHOT)
    assert summary(arena.read(thread)) == [("Zoë", "use Rifle on Dan"), ("Dan", "late")]


def test_without_at_a_round_opens_when_its_step_ran(arena):
    arena("act", "gm", "advance")
    assert summary(arena.read(typed(("2001-01-01 10:00", "Dan", "block")))) == [("Dan", "late")]


@pytest.mark.parametrize("write", [typed, lambda post: exported(as_json(post, "18:09:41Z"))])
@pytest.mark.parametrize("now_says", ["dodge", "never mind"])
def test_an_edited_post_is_listed_and_not_applied_again(arena, write, now_says):
    arena.read(write(BLOCK))
    assert summary(arena.read(write((*BLOCK[:2], now_says)))) == [("Dan", "edited")]
    assert arena.column("plan")["Dan"] == "block"


def test_after_undo_a_thread_can_be_read_again(arena):
    arena.read(typed(BLOCK, SHOT))
    arena("undo")
    assert summary(arena.read(typed(BLOCK, SHOT))) == BOTH


def test_order_is_time_and_a_tie_keeps_the_threads_own(arena):
    arena.read(
        typed(("2027-01-04 20:00", "Dan", "regen"), ("2027-01-04 20:00", "Dan", "dodge"), BLOCK)
    )
    assert arena.column("plan")["Dan"] == "dodge"


def test_an_author_is_known_by_name_nickname_or_account_and_never_by_a_near_match(arena):
    arena("act", "gm", "alias", "Big Mo", "123456789012345678")
    people = [
        person("tidecaller", "Splash"),
        person("zz99", "ZOE"),
        person("mo", "Moe", "123456789012345678"),
        person("dan_"),
        person("faker", "Big Mo"),
        person("dicebot", "Dan", bot=True),
    ]
    thread = exported(*((f"2027-01-04T18:0{n}:00Z", who, "block") for n, who in enumerate(people)))
    report = arena.read(thread)
    assert [post["author"] for post in report["applied"]] == ["Dani", "Zoë", "Big Mo"]
    assert report["strangers"] == {"dan_": 1, "Big Mo": 1, "Dan": 1}


@pytest.mark.parametrize("mention", ["@Wave Lord", "<@42>"])
def test_a_mention_finds_its_player(arena, mention):
    post = ("2027-01-04T18:00:00Z", "Dan", f"Slash {mention}")
    thread = exported(post, mentions=[person("tidecaller", "Wave Lord", "42")])
    assert summary(arena.read(thread)) == [("Dan", "use Slash on Dani")]


def test_a_system_notice_is_no_post(arena):
    thread = exported(as_json(BLOCK, "18:09:41Z"), type="ChannelPinnedMessage")
    assert summary(arena.read(thread)) == []


def test_day_and_month_are_never_guessed(arena):
    thread = typed(("04/01/2027 18:09", "Dan", "block"))
    error = arena("read", "-", stdin=thread, code=2).err
    assert "line 1" in error
    assert "day_first" in error
    arena("edit", "options.day_first", "true")
    assert arena.read(thread)["applied"][0]["time"].startswith("2027-01-04")


def test_a_private_channel_is_read_under_a_warning(arena):
    out = arena("read", "-", "--private", stdin=typed((*BLOCK[:2], "**x**\nTorrent @Zoë"))).out
    assert "do not post" in out.splitlines()[0]
    assert "no skill" in out


@pytest.mark.parametrize(
    ("thread", "says"),
    [
        ("Dan blocks", "no posts found"),
        ('{"messages": [{"content"', "cut off"),
        ('{"guild": {}}', '"messages"'),
        ('{"messages": [{"content": "block"}]}', "message 1"),
        (typed(BLOCK, ("2027-13-45 18:00", "Dan", "dodge")), "line 5"),
        (typed(BLOCK, (*SHOT[:2], "x" * 100_001)), "100,000"),
    ],
    ids=range(6),
)
def test_a_bad_thread_is_refused_whole(arena, thread, says):
    before = arena.path.read_bytes()
    assert says in arena("read", "-", stdin=thread, code=2).err
    assert arena.path.read_bytes() == before


@pytest.mark.parametrize(
    "time", ["2027-01-04T18:02:00+100:00", "0001-01-01 00:00+14:00", "9999-12-31 23:59-12:00"]
)
def test_a_time_that_cannot_be_reckoned_with_is_refused(arena, time):
    assert "cannot be read as a time" in arena("act", "Dan", "block", "--at", time, code=2).err
    assert "line 1" in arena("read", "-", stdin=f"[{time}] Dan\nblock\n", code=2).err
