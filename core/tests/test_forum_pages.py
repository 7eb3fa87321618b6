"""Saved forum pages, folders of them, and Discord's CSV and copied text."""

import os
from datetime import UTC, datetime

import pytest

from rulewright import InputError
from rulewright.posts.html import read_html
from rulewright.posts.thread import read_threads

BYLINES = {
    "3.0": '<a href="#p1"><img src="i.gif"></a>by <strong><a href="m">{}</a></strong> &raquo; {} ',
    "numbered": '<a href="#p1"><strong>#14</strong></a> by <strong>{}</strong> » {}',
    "with links": "by <strong>{}</strong> » {} <a>(ISO)</a>",
    "3.3": "<span>by <strong><a>{}</a></strong> » </span>"
    '<time datetime="2027-01-04T18:02:00">{}</time>',
}


def phpbb(number, text, author="Dan", time="Mon Jan 04, 2027 6:02 pm", after="", byline="3.0"):
    return (
        f'<div id="p{number}" class="post bg2"><div class="inner"><div class="postbody">'
        f'<p class="author">{BYLINES[byline].format(author, time)}</p>'
        f'<div class="content">{text}</div>{after}'
        f'<div id="sig{number}" class="signature"><b>my signature</b></div></div></div></div>'
    )


def xenforo(number, text, after=""):
    return (
        f'<article class="message message--post js-post" data-author="Tom &amp; Jo"\n'
        f' data-content="post-{number}"><time class="u-dt" datetime="2019-05-05T10:00:00+0000">'
        '</time><header class="message-attribution"><time class="u-dt" '
        'datetime="2027-01-04T18:02:08+0100">Today</time></header><article class="message-body">'
        f'<div class="bbWrapper">{text}</div></article>{after}<aside class="message-signature">'
        '<div class="bbWrapper"><b>my signature</b></div></aside></article>'
    )


@pytest.fixture
def posts_in(tmp_path):
    def read(text):
        (file := tmp_path / "thread.dat").write_text(text, encoding="utf-8")
        os.utime(file, (0, datetime(2027, 1, 5, 9, tzinfo=UTC).timestamp()))
        return [post for part in read_threads([file], None) for post in part]

    return read


def bold(lines):
    return [text for line in lines for text in line.bold]


@pytest.mark.parametrize("byline", BYLINES)
def test_a_phpbb_post(posts_in, byline):
    [post] = posts_in(f"<!DOCTYPE html>{phpbb(77, 'One <b>two</b>', 'A &amp; B', byline=byline)}")
    assert (post.id, post.author.name, post.time) == ("77", "A & B", datetime(2027, 1, 4, 18, 2))
    assert (bold(post.lines()), post.edited) == (["two"], False)


@pytest.mark.parametrize(
    "bylines",
    [
        '<p class="author modified">Post <b>#3</b> (ISO) &raquo; Mon Jan 04, 2027 6:02 pm</p>'
        '<p class="author">by <strong><a class="username">Dan</a></strong> &raquo; </p>',
        '<p class="author text-xs">Post #3 &bull; <time datetime="2027-01-04T18:02">now</time></p>',
    ],
)
def test_a_byline_with_no_name_has_it_beside_the_post(posts_in, bylines):
    profile = (
        '<dl class="postprofile"><dt><span>User avatar</span></dt>'
        '<dt><a href="m" class="username-coloured">Dan</a> (he/him)</dt></dl>'
    )
    [post] = posts_in(f'<div id="p9" class="post">{profile}{bylines}<div class="content">x</div>')
    assert (post.author.name, post.time) == ("Dan", datetime(2027, 1, 4, 18, 2))


@pytest.mark.parametrize(("typed", "hour"), [("12:05 am", 0), ("12:05 pm", 12), ("23:05", 23)])
def test_a_phpbb_time(posts_in, typed, hour):
    [post] = posts_in(phpbb(1, "x", time=f"Mon Jan 04, 2027 {typed}"))
    assert post.time == datetime(2027, 1, 4, hour, 5)


def test_a_xenforo_post(posts_in):
    quote = '<blockquote class="bbCodeBlock bbCodeBlock--quote"><div><b>old</b></div></blockquote>'
    [post] = posts_in(xenforo(9, f"{quote}One<br />\n<b>two</b>"))
    assert (post.id, post.author.name) == ("9", "Tom & Jo")
    assert post.time == datetime(2027, 1, 4, 17, 2, 8, tzinfo=UTC)
    assert [line.text for line in post.lines() if line.text] == ["One", "two"]


def test_a_site_may_say_that_a_post_was_edited(posts_in):
    assert posts_in(phpbb(1, "x", after='<div class="notice">Last edited by Dan</div>'))[0].edited
    assert posts_in(xenforo(1, "x", after='<div class="message-lastEdit">Edited</div>'))[0].edited


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<strong>a &lt;b&gt;</strong>", ["a <b>"]),
        ('<span class="noboldsig">a<br>b</span>c', ["a", "b"]),
        ('<div style="display:inline;font-weight:bold">a <i>b</i></div> c', ["a b"]),
        ("<blockquote><blockquote>a</blockquote><b>b</b></blockquote><b>c</b>", ["c"]),
        ("<blockquote><b>a</b></div><b>b</b></blockquote><b>c</b>", ["c"]),
        ('<s><b>a</b></s><span style="text-decoration: line-through"><b>b</b></span>', []),
        (
            '<div class="quotetitle"><b>Spoiler:</b></div><div class="quotecontent"><b>a</b></div>',
            [],
        ),
        ('<span class="bbCodeInlineSpoiler"><b>a</b></span>', []),
        ('<dl class="codebox"><dd><code><b>a</b></code></dd></dl><b>b</b>', ["b"]),
        ('<a href="/spoiler" title="font-weight: bold">a <b>b</b></a>', ["b"]),
        ("<fieldset><legend>a</legend><b>b</b></fieldset>", ["b"]),
    ],
)
def test_only_the_authors_own_bold_is_bold(html, expected):
    assert bold(read_html(html)) == expected


def test_a_tag_left_open_reaches_neither_the_signature_nor_the_next_post(posts_in):
    first, second = posts_in(phpbb(1, "<div><b>a") + phpbb(2, "b"))
    assert (bold(first.lines()), bold(second.lines())) == (["a"], [])


def test_pages_are_one_thread_in_its_own_order(tmp_path):
    pages = {"page1.html": (1, 2), "page10.html": (1, 4, 5), "page2.html": (1, 3, 4)}
    for name, numbers in pages.items():
        (tmp_path / name).write_text("".join(phpbb(number, "x") for number in numbers))
    (tmp_path / "page1_files").mkdir()
    (tmp_path / "style.css").write_text("b {}")
    for paths in ([tmp_path], [tmp_path / name for name in pages]):
        [thread] = read_threads(paths, None)
        assert [post.id for post in thread] == ["1", "2", "3", "4", "5"]


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("<html><body>Please log in</body></html>", "has no posts"),
        (phpbb(1, "x") + phpbb(2, "x")[:90], "post p2: its text is missing"),
        (phpbb(3, "x", time="a while ago"), 'post p3: "a while ago" cannot be read'),
        (phpbb(4, "x" * 100_001), "post p4: .* the limit is 100,000"),
        ("AuthorID,Author,Date,Content\n1,Dan", "line 2: it has no 'date'"),
    ],
    ids=["log-in", "cut off", "time", "long", "csv"],
)
def test_a_bad_file_is_explained(posts_in, page, message):
    with pytest.raises(InputError, match=message):
        posts_in(page)


@pytest.mark.parametrize(
    "text",
    [
        "AuthorID,Author,Date,Content,Attachments,Reactions\n"
        '"42","Dan","2027-01-04T18:02:00.0000000+00:00","a, ""b""\n**c**","",""\n',
        "AuthorID;Author;Date;Content;Attachments;Reactions\n"
        '"42";"Dan#0042";"04-Jan-27 06:02 PM";"a, ""b""\n**c**";"";""\n',
    ],
)
def test_discords_csv(posts_in, text):
    [post] = posts_in(text)
    assert (post.author.name, post.author.account) == ("Dan", "42")
    assert post.time.replace(tzinfo=None) == datetime(2027, 1, 4, 18, 2)
    assert [line.text for line in post.lines()] == ['a, "b"', "c"]


def test_a_log_has_a_post_on_each_line(posts_in):
    posts = posts_in(
        "[2027-01-04 18:02] Ana: +roll Dodge\n"
        "[2027-01-04 18:03] Bo ducks behind a crate.\n"
        f"[2027-01-04 18:04] <OOC> Bo Vance: {'long ' * 60}\nand more\n"
        "[2027-01-04 18:05] <Ana> note: fine\n"
    )
    assert [(post.author.name, post.text) for post in posts] == [
        ("Ana", "+roll Dodge"),
        ("Bo Vance", f"{'long ' * 60}\nand more"),
        ("Ana", "note: fine"),
    ]


def test_a_name_on_a_line_of_its_own_may_have_a_colon(posts_in):
    posts = posts_in("[2027-01-04 18:02] Re: Zero\none\n[2027-01-04 18:03] Dan:\ntwo")
    assert [(p.author.name, p.text) for p in posts] == [("Re: Zero", "one"), ("Dan", "two")]


def test_text_copied_from_discord_is_dated_from_when_it_was_saved(posts_in):
    posts = posts_in(
        "Dan — 12/30/2026 6:02 PM\none — or two\n"
        "Dani\n — \nYesterday at 6:03 PM\ntwo (edited)\n"
        "Dan\nOP\n — Today at 8:04 AM\nthree\n"
    )
    assert [(p.author.name, p.time, p.text, p.edited) for p in posts] == [
        ("Dan", datetime(2026, 12, 30, 18, 2), "one — or two", False),
        ("Dani", datetime(2027, 1, 4, 18, 3), "two", True),
        ("Dan", datetime(2027, 1, 5, 8, 4), "three", False),
    ]
    assert all(post.unstyled for post in posts)
