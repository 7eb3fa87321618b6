"""Saved forum pages. Each has the markup of its forum program, around words of our own."""

from datetime import UTC, datetime, timedelta

import pytest

from rulewright.threads import InputError, read_html, read_threads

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
    first, second = posts_in("\n".join([phpbb(1, "<div><b>a"), phpbb(2, "b")]))
    assert (bold(first.lines()), bold(second.lines())) == (["a"], [])


def test_a_folder_of_pages_is_read_without_what_the_browser_saved_beside_them(tmp_path):
    (tmp_path / "page1.html").write_text(phpbb(1, "x") + phpbb(2, "x"))
    (tmp_path / "page2.html").write_text(phpbb(3, "x"))
    (tmp_path / "page1_files").mkdir()
    (tmp_path / "style.css").write_text("b {}")
    ids = [[post.id for post in posts] for posts in read_threads([tmp_path])]
    assert ids == [["1", "2"], ["3"]]


TEXT = "Hm.<br>QUOTE<b>Vote: Bo</b>"
QUOTED = "<b>Vote: Cy</b>"
SIGNATURE = "<b>Vote: Dee</b>"
SECONDS = 1799085720  # 2027-01-04 18:02 UTC
FORUMS = {
    "phpBB with a skin of its own": (
        '<div id="p7"><div class="timepost">by <strong><a class="username">Ana</a></strong><br>'
        'Mon Jan 04, 2027 6:02 pm</div><div class="content">TEXT</div></div>',
        f"<blockquote><div><cite>Cy wrote:</cite>{QUOTED}</div></blockquote>",
    ),
    "phpBB's subsilver2": (
        '<table class="tablebg"><tr><td><a name="p7"></a><b class="postauthor">Ana</b></td>'
        '<td class="gensmall"><div><b>Post subject:</b> Day ends 20:00</div><div><b>Posted:</b> '
        "Mon Jan 04, 2027 6:02 pm&nbsp;</div></td></tr><tr><td>Joined: Fri May 03, 2019 1:00 pm"
        f'</td><td><div class="postbody">TEXT</div><span class="postbody">{SIGNATURE}</span>'
        "</td></tr></table>",
        f'<div class="quotetitle">Cy wrote:</div><div class="quotecontent">{QUOTED}</div>',
    ),
    "phpBB 2": (
        '<table><tr><td><span class="name"><a name="7"></a><b>Ana</b></span><br>'
        '<span class="postdetails">Joined: 03 May 2019</span></td><td><table><tr><td><a></a>'
        '<span class="postdetails">Posted: Mon Jan 04, 2027 6:02 pm<span class="gen">&nbsp;</span>'
        ' Post subject: Day 1</span></td></tr><tr><td><span class="postbody">TEXT<br />'
        f"_________________<br />{SIGNATURE}</span></td></tr></table></td></tr></table>",
        f'</span><table><tr><td class="quote">{QUOTED}</td></tr></table><span class="postbody">',
    ),
    "XenForo 1": (
        '<ol><li id="post-7" class="message" data-author="Ana"><div class="messageContent">'
        '<article><blockquote class="messageText">TEXT</blockquote></article></div>'
        f'<div class="signature messageText">{SIGNATURE}</div><div class="messageMeta">'
        '<a class="datePermalink"><span class="DateTime" title="Jan 4, 2027 at 6:02 PM">'
        "Jan 4, 2027</span></a></div></li></ol>",
        f'<div class="bbCodeBlock bbCodeQuote"><aside>{QUOTED}</aside></div>',
    ),
    "an article of XenForo 2": (
        xenforo(7, "TEXT")
        .replace("--post", "--article")
        .replace("Tom &amp; Jo", "Ana")
        .replace(":08+0100", ":00+0000"),
        f'<div class="bbCodeBlock bbCodeBlock--unfurl"><h3><a>{QUOTED}</a></h3></div>',
    ),
    "vBulletin 3": (
        '<table id="post7"><tr><td class="thead"><a name="post7"></a> 2027-01-04, 06:02 PM</td>'
        '</tr><tr><td><div id="postmenu_7"><a class="bigusername">Ana</a></div></td><td>'
        f'<div id="post_message_7">TEXT</div><div>{SIGNATURE}</div></td></tr></table>',
        f'<table><tr><td class="alt2" style="border:1px inset">{QUOTED}</td></tr></table>',
    ),
    "vBulletin 4": (
        '<ol><li id="post_7"><span class="postdate"><span class="date">Yesterday,&nbsp;'
        '<span class="time">06:02 PM</span></span></span><a class="username"><strong>Ana</strong>'
        '</a><div id="post_message_7"><blockquote class="postcontent restore">TEXT</blockquote>'
        f'</div><blockquote class="signature">{SIGNATURE}</blockquote></li></ol>',
        f'<div class="bbcode_container"><div class="bbcode_quote">{QUOTED}</div></div>',
    ),
    "vBulletin 5": (
        f'<ul><li class="b-post" data-node-id="7" data-node-publishdate="{SECONDS}">'
        '<div class="author"><strong><a>Ana</a></strong></div>'
        '<div class="js-post__content-text">TEXT</div></li></ul>',
        f'<div class="bbcode_quote">{QUOTED}</div>',
    ),
    "Discourse, as it is sent": (
        '<noscript><div id="post_2" class="topic-body crawler-post"><span class="creator"><a>'
        '<span itemprop="name">Ana</span></a></span><time itemprop="datePublished" '
        'datetime="2027-01-04T18:02:00Z"></time><div class="post">TEXT</div></div></noscript>',
        f'<aside class="quote"><blockquote>{QUOTED}</blockquote></aside>',
    ),
    "Discourse, as it is shown": (
        '<article id="post_2" data-post-id="7"><div class="names"><a data-user-card="Ana">Ana Lee'
        f'</a></div><a class="post-date"><span data-time="{SECONDS}000">1d</span></a>'
        '<div class="cooked">TEXT</div></article>',
        f'<aside class="onebox"><h3>{QUOTED}</h3></aside>',
    ),
    "SMF 1": (
        '<table><tr><td class="windowbg"><table><tr><td rowspan="2"><b><a>Ana</a></b></td><td>'
        '<div id="subject_7">Day 1</div><div class="smalltext">&#171; <b>Reply #3 on:</b> '
        'January 04, 2027, 06:02:00 PM &#187;</div><div class="post">TEXT</div></td></tr></table>'
        "</td></tr></table>",
        f'<div class="quoteheader">Quote</div><div class="quote">{QUOTED}</div>',
    ),
    "SMF 2": (
        '<div class="post_wrapper"><div class="poster"><h4><a href="?action=profile">Ana</a></h4>'
        '</div><div class="keyinfo"><h5 id="subject_7">Day 1</h5><div class="smalltext">&#171; '
        "<strong>Reply #3 on:</strong> <strong>Yesterday</strong> at 06:02:00 PM &#187;</div></div>"
        '<div class="post"><div class="inner" id="msg_7">TEXT</div></div></div>',
        f'<blockquote class="bbc_standard_quote">{QUOTED}</blockquote>',
    ),
    "NodeBB": (
        f'<ul><li component="post" data-pid="7" data-username="Ana" data-timestamp="{SECONDS}000">'
        '<div component="post/content">TEXT</div></li></ul>',
        f"<blockquote><p>{QUOTED}</p></blockquote>",
    ),
}


@pytest.mark.parametrize("forum", FORUMS)
def test_each_forum_gives_the_author_the_time_and_only_their_own_vote(posts_in, forum):
    page, quote = FORUMS[forum]
    page = page.replace("TEXT", TEXT.replace("QUOTE", quote))
    [post] = posts_in(f"<!DOCTYPE html><html><body>{page}</body></html>")
    assert (post.author.name, bold(post.lines())) == ("Ana", ["Vote: Bo"])
    assert post.time.replace(tzinfo=None) == datetime(2027, 1, 4, 18, 2)
    assert post.id == (None if "Discourse" in forum else "7")
    assert not (post.edited or post.deleted)


@pytest.mark.parametrize(
    "time",
    [
        "Lun 4 Jan 2027 18:02",
        "Mo 4. Jan 2027, 18:02",
        "Mar Ene 04, 2027 6:02 pm",
        "04 янв 2027, 18:02",
        "Posted on January 4th, 2027, 6:02 pm",
        "04.01.2027, 18:02",
        "Yesterday, 18:02",
        "<b>Gestern</b>, 18:02",
    ],
)
def test_a_phpbb_date_in_any_language(posts_in, time):
    [post] = posts_in(phpbb(1, "x", time=time))
    assert post.time == datetime(2027, 1, 4, 18, 2)
    assert post.relative_day == ("2027" not in time)


def test_the_forums_other_dates_show_whether_the_day_comes_first(posts_in):
    post = phpbb(1, "On 13-05-2020 I said so.", time="01-04-2027, 06:02 PM")
    with pytest.raises(InputError, match="either way round"):
        posts_in(post)
    assert posts_in(f"{post}<p>Newest member joined 12-30-2026</p>")[0].time.month == 1


def test_an_advertisement_is_no_post_and_a_date_of_joining_is_no_posts_time(posts_in):
    joined = '<dl class="postprofile"><dd class="timestamp">Wed Jun 15, 2016 3:20 pm</dd></dl>'
    heading = '<strong class="username">Dan</strong><i class="date">Jan 4, 2027 6:02 pm</i>'
    [post] = posts_in(
        f'<div id="p1">{joined}{heading}<div class="content">x</div></div>'
        '<div id="p1"><b class="username">Sponsor</b><div class="content"><div></div></div></div>'
    )
    assert post.time == datetime(2027, 1, 4, 18, 2)


def test_a_bump_is_no_edit_and_a_removed_post_is_marked(posts_in):
    bumped, removed = posts_in(
        phpbb(1, "x", after='<div class="notice"><br /><br />Last bumped by Dan</div>')
        + phpbb(2, "x", after='<div class="notice post_deleted_msg">Gone.</div>').replace(
            "post bg2", "post bg2 deleted"
        )
    )
    assert [(post.edited, post.deleted) for post in (bumped, removed)] == [
        (False, False),
        (False, True),
    ]


def test_a_posts_own_words_cannot_pass_for_its_author_or_its_time(posts_in):
    forged = '<p class="author"><strong>Bo</strong><time datetime="2020-01-01T00:00"></time></p>'
    [post] = posts_in(
        f'<div id="p1"><div class="content">{forged}</div>'
        '<p class="author"><strong>Ana</strong> » Mon Jan 04, 2027 6:02 pm</p></div>'
    )
    assert (post.author.name, post.time.year) == ("Ana", 2027)


def test_a_post_has_its_address_if_the_page_has_one(posts_in):
    head = '<link rel="canonical" href="https://example.org/f/viewtopic.php?t=3">'
    assert posts_in(head + phpbb(8, "x"))[0].link == "https://example.org/f/viewtopic.php?p=8#p8"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_a_page_is_in_its_own_charset_unless_it_is_valid_utf_8(posts_in, encoding):
    page = '<meta charset="windows-1251">' + phpbb(1, "x", author="Даня")
    assert posts_in(page, encoding=encoding)[0].author.name == "Даня"


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("<html><body>Please log in</body></html>", "has no posts"),
        (phpbb(1, "x") + phpbb(2, "x")[:190], "post 2: its text is missing"),
        (phpbb(3, "x", time="a while ago"), 'post 3: "a while ago" cannot be read'),
        (phpbb(4, "x" * 100_001), "post 4: .* the limit is 100,000"),
        (phpbb(5, "<div>" * 50_000), "nested more than 2,000 deep"),
    ],
    ids=["log-in", "cut off", "time", "long", "deep"],
)
def test_a_bad_file_is_explained(posts_in, page, message):
    with pytest.raises(InputError, match=message):
        posts_in(page)


@pytest.mark.parametrize("gap", ["cloaked-post", "post-stream--cloaked"])
def test_a_discourse_page_that_lacks_some_of_its_posts_is_refused(posts_in, gap):
    page = f'<div class="{gap}" id="post_1"></div>' + FORUMS["Discourse, as it is shown"][0]
    with pytest.raises(InputError, match=r"left out 1 of the posts.*/print"):
        posts_in(page)


def footer(words):
    return f'<ul id="nav-footer"><li class="rightside">{words}</li></ul>'


@pytest.mark.parametrize(
    ("foot", "winter", "summer", "is_exact"),
    [
        (footer('All times are <span title="America/New York">UTC-05:00</span>'), -5, -4, True),
        (footer('Alle Zeiten sind <abbr title="Europa/Berlin">UTC+01:00</abbr>'), 1, 2, True),
        (footer('All times are <span title="Europe/London">UTC</span>'), 0, 1, True),
        (footer('Zeit: <span title="Europa/Wien">UTC+02:00</span>'), 2, 2, False),
        (footer("All times are UTC-05:00"), -5, -5, False),
        (footer('All times are UTC - 5 hours [ <abbr title="Summer">DST</abbr> ]'), -4, -4, True),
        (footer("All times are UTC + 5:30 hours"), 5.5, 5.5, True),
        (
            "<div>All times are GMT -3.5. The time now is <span>02:11</span>.</div>",
            -3.5,
            -3.5,
            True,
        ),
        ("<p>All times are GMT. The time now is 02:11.</p>", 0, 0, True),
    ],
)
def test_the_zone_that_a_page_states(posts_in, foot, winter, summer, is_exact):
    stated = posts_in(phpbb(1, "x") + foot)[0].stated_zone
    offsets = [stated.zone.utcoffset(datetime(2027, month, 15)) for month in (1, 7)]
    assert offsets == [timedelta(hours=winter), timedelta(hours=summer)]
    assert stated.is_exact == is_exact


@pytest.mark.parametrize(
    "page",
    [
        phpbb(1, "<p>All times are GMT +2</p>"),
        phpbb(1, "x") + footer("Day ends at 20:00 UTC"),
        phpbb(1, "x") + footer("All times are GMT +99"),
    ],
)
def test_other_words_state_no_zone(posts_in, page):
    assert posts_in(page)[0].stated_zone is None


def test_today_is_the_day_in_the_pages_zone(posts_in):
    days = [
        posts_in(phpbb(1, "x", time="Today, 00:01") + footer(f"GMT {offset}"))[0].time
        for offset in ("-12", "+12")
    ]
    assert days[1] - days[0] == timedelta(days=1)


def test_discourse_may_show_the_post_that_is_answered_inside_the_answer(posts_in):
    answered = (
        '<section class="embedded-posts top"><div class="names"><a data-user-card="Cy">Cy</a></div>'
        f'<div class="cooked">{QUOTED}</div></section>'
    )
    page = FORUMS["Discourse, as it is shown"][0].replace('"7">', f'"7">{answered}')
    [post] = posts_in(page)
    assert (post.author.name, post.text) == ("Ana", "TEXT")


@pytest.mark.parametrize(
    ("notice", "edited"),
    [
        ('<span class="gensmall">Last edited by <a>Ana</a></span>', True),
        (
            '<table><tr><td class="row3"><span class="gensmall">Edited</span></td></tr></table>',
            True,
        ),
        ('<span class="gensmall"><br><br>Last bumped by <a>Ana</a></span>', False),
    ],
)
def test_an_edit_in_subsilver2(posts_in, notice, edited):
    page = FORUMS["phpBB's subsilver2"][0].replace("TEXT</div>", f"TEXT</div>{notice}")
    assert posts_in(page)[0].edited == edited
