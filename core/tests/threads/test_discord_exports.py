"""DiscordChatExporter's four formats, and text copied from the Discord window."""

import json
from datetime import UTC, datetime

import pytest

from rulewright.threads import InputError, Person, read_threads

RULE = "=" * 62
PROXY = Person("Ana", is_bot=True, is_proxy=True)


def exported(*messages):
    return json.dumps({"guild": {"id": "1"}, "channel": {"id": "2"}, "messages": messages})


def message(content="hello", **author):
    who = {"id": "9", "name": "Ana", "discriminator": "0000", "isBot": False} | author
    return {"id": "3", "timestamp": "2027-01-04T18:02:00Z", "content": content, "author": who}


def test_json_tells_a_user_a_bot_and_a_proxy_apart(posts_in):
    user, bot, proxied = posts_in(
        exported(message(), message(isBot=True, discriminator="1234"), message(isBot=True))
    )
    assert user.author == Person("Ana", account="9")
    assert bot.author == Person("Ana", account="9", is_bot=True)
    assert proxied.author == PROXY
    assert user.link == "https://discord.com/channels/1/2/3"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_long_export_is_read_as_a_stream_and_must_be_whole(tmp_path, encoding):
    messages = [message(f"{number} 🔥") | {"embeds": "é" * 9_001} for number in range(300)]
    text = json.dumps({"messages": messages}, indent=2, ensure_ascii=False)
    (file := tmp_path / "channel").write_text(text[:-100], encoding, newline="\r\n")
    [posts] = read_threads([file])
    assert [next(posts).text for _ in range(299)] == [each["content"] for each in messages[:299]]
    with pytest.raises(InputError, match="message 300: this JSON is cut off"):
        next(posts)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('{"players": []}', 'has no list of "messages"'),
        ('{"messages": [{"content": "x"}]}', "message 1: it has no 'author'"),
        ('{"messages": [' + "[" * 100_000, "cut off or damaged"),
        ("AuthorID,Author,Date,Content\n1,Dan", "line 2: it has no 'date'"),
        ("Dear Ana,\nhello.", "no posts found"),
        ("\0\1\2", "not a text file"),
    ],
    ids=["other JSON", "no author", "deep", "short row", "a letter", "binary"],
)
def test_a_bad_file_is_explained(posts_in, text, problem):
    with pytest.raises(InputError, match=problem):
        posts_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "AuthorID,Author,Date,Content,Attachments,Reactions\n"
        '"42","Dan","2027-01-04T18:02:00.0000000+00:00","a, ""b""\n**c**","",""\n',
        "sep=;\nAuthorID;Author;Date;Content;Attachments;Reactions\n"
        '"42";"Dan#0042";"04-Jan-27 06:02 PM";"a, ""b""\n**c**";"";""\n',
    ],
)
def test_csv(posts_in, text):
    [post] = posts_in(text)
    assert post.author == Person("Dan", account="42")
    assert post.time.replace(tzinfo=None) == datetime(2027, 1, 4, 18, 2)
    assert [line.text for line in post.lines()] == ['a, "b"', "c"]


def test_in_csv_an_account_with_two_names_is_a_proxy(posts_in):
    rows = "7,Ana,2027-01-04 18:02,a\n7,Cy,2027-01-04 18:03,b\n"
    assert posts_in(f"AuthorID,Author,Date,Content\n{rows}")[0].author == PROXY


def group(*messages, title="ana", tag="", shown="1/4/2027 1:02 PM"):
    header = (
        '<div class="chatlog__reply"><div class="chatlog__reply-content"><strong>Vote: Cy</strong>'
        f'</div></div><span class="chatlog__author" title="{title}" data-user-id="9">Moth</span>'
        f'{tag}<span class="chatlog__timestamp"><a>{shown}</a></span>'
    )
    body = "".join(
        f'<div class="chatlog__message-container" data-message-id="{number}">'
        f'{"" if position else header}<div class="chatlog__content chatlog__markdown">'
        f'<span class="chatlog__markdown-preserve">{text}</span>{after}</div></div>'
        for position, (number, text, after) in enumerate(messages)
    )
    return f'<!DOCTYPE html><div class="chatlog__message-group">{body}</div>'


def snowflake(*clock):
    since_2015 = datetime(2027, 1, 4, *clock, tzinfo=UTC) - datetime(2015, 1, 1, tzinfo=UTC)
    return int(since_2015.total_seconds() * 1000) << 22


def test_html_has_exact_times_in_its_ids(posts_in):
    quote = '<div class="chatlog__markdown-quote"><strong>Vote: Dee</strong></div>'
    mention = '<span class="chatlog__markdown-mention" title="bo">@Lamp</span>'
    first, second = posts_in(
        group(
            (snowflake(18, 2, 7), f"{quote}Hm.\n<strong>Vote: {mention}</strong>", ""),
            (snowflake(18, 4), "two", '<span class="chatlog__edited-timestamp">(edited)</span>'),
        )
    )
    assert (first.author, first.mentions) == (Person("ana", "Moth", "9"), (Person("bo", "Lamp"),))
    assert [line.text for line in first.lines()] == ["", "Hm.", "Vote: @Lamp"]
    assert first.time == datetime(2027, 1, 4, 18, 2, 7, tzinfo=UTC)
    assert (second.time.minute, second.text, second.edited) == (4, "two", True)


def test_html_with_other_ids_has_the_time_that_it_shows(posts_in):
    bot = '<span class="chatlog__author-tag">BOT</span>'
    [post] = posts_in(group((5, "x", ""), title="Ana", tag=bot, shown="14.01.2027 18:02"))
    assert (post.author, post.time) == (PROXY, datetime(2027, 1, 14, 18, 2))


def test_the_heading_of_a_text_export_is_no_post(posts_in):
    heading = f"{RULE}\nGuild: Keep\nChannel: town\nTopic: Day ends — 18:00\n{RULE}\n\n"
    assert posts_in(heading) == []
    [post] = posts_in(f"{heading}[1/14/2027 1:00 PM] ana\nhi\n\n\n{RULE}\nExported 1 message(s)\n")
    assert (post.author, post.text) == ("ana", "hi")


def test_a_name_on_a_line_of_its_own_may_have_a_colon(posts_in):
    posts = posts_in("[2027-01-04 18:02] Re: Zero\none\n[2027-01-04 18:03] Dan:\ntwo")
    assert [(post.author, post.text) for post in posts] == [("Re: Zero", "one"), ("Dan", "two")]


def test_text_copied_from_discord_is_dated_from_when_it_was_saved(posts_in):
    posts = posts_in(
        "Dan — 12/30/2026 6:02 PM\none — or two\nI left — about 6:30\n"
        "Dani\n — \nYesterday at 6:03 PM\ntwo (edited)\n"
        "Dan\nOP\n — Today at 8:04 AM\nthree\n"
        "Zoë — heute um 08:05 Uhr\nfour\n"
    )
    assert [(post.author, post.time, post.text, post.edited) for post in posts] == [
        ("Dan", datetime(2026, 12, 30, 18, 2), "one — or two\nI left — about 6:30", False),
        ("Dani", datetime(2027, 1, 4, 18, 3), "two", True),
        ("Dan", datetime(2027, 1, 5, 8, 4), "three", False),
        ("Zoë", datetime(2027, 1, 5, 8, 5), "four", False),
    ]
    assert all(post.unstyled for post in posts)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_name_survives_each_encoding(posts_in, encoding):
    assert posts_in("[2027-01-04 13:00] Zoë\r\nhi", encoding=encoding)[0].author == "Zoë"


def test_valid_utf_8_is_utf_8_whatever_it_holds(posts_in):
    [post] = posts_in("[2027-01-04 13:00] Zoë\nhi\u200b\x1b\x07")
    assert (post.author, post.text) == ("Zoë", "hi\u200b\x1b\x07")


def test_another_code_page_is_named_and_not_misread(posts_in):
    with pytest.raises(InputError, match="Windows-1251"):
        posts_in("[2027-01-04 13:00] Даня\nhi", encoding="cp1251")


def test_ids_that_a_spreadsheet_has_rounded_are_nobodys_accounts(posts_in):
    rows = ["1.1E+17,ana", "1.1E+17,bo", "42.0,cy"]
    text = "".join(f"{row},2027-01-04 18:02,Hello\n" for row in rows)
    posts = posts_in(f"Author ID,Author,Date,Content\n{text}")
    assert [(post.author.account, post.author.is_proxy) for post in posts] == [
        ("", False),
        ("", False),
        ("42", False),
    ]
