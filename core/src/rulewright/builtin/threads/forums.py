"""Where each forum program puts the parts of a post. `ForumLayout` explains the tables."""

from .forum_page import Forum, ForumLayout

_PROSILVER = ForumLayout(
    posts="[id^=p]",
    id_prefix="p",
    text=(".content", ".post-content, .post_content, .postcontent, .post-text, .post_body"),
    author=(
        ".author strong",
        ".author [class*=username], .postprofile [class*=username]",
        ".postprofile dt strong, .postprofile-name, .postauthor, .post-author",
        ".postprofile dt a, .author a[href*=profile]",
        "[class*=username]",
        ".postprofile dt",
    ),
    time=(
        ".author time@datetime",
        ".author",
        "time:not(.postprofile *)@datetime",
        ":is([class*=date], [class*=time], .post-info, .posthead):not(.postprofile *)",
        ".postbody",
    ),
    # The notice of a bump begins with two line breaks.
    edited=".notice:not(.post_deleted_msg):not(:has(> br + br))",
    deleted=".post.deleted@class",
    link="viewtopic.php?p={id}#p{id}",
    zone="#page-footer li.rightside, #nav-footer li.rightside",
)
PHPBB = Forum(
    "A page of a phpBB forum, such as MafiaScum.",
    _PROSILVER,
    # Skins that give a post no id of its own, and the view for printing.
    _PROSILVER._replace(posts="div.post", id_prefix="", id=("a[href*='#p']@href", "a[id^=p]@id")),
    ForumLayout(  # subsilver2
        posts="table.tablebg:has(.postauthor)",
        id=("a[name^=p]@name", "a[id^=p]@id", "a[href*='#p']@href"),
        text=(".postbody",),
        author=(".postauthor",),
        time=("td.gensmall > div + div", ".postbottom, .postdate", "td.gensmall"),
        # An edit with a reason is in a table. The notice of a bump has line breaks.
        edited="span.gensmall:has(a):not(:has(br)), td.row3 > span.gensmall",
        link=_PROSILVER.link,
        zone="p.datetime",
    ),
    ForumLayout(  # phpBB 2
        posts="tr:has(> td > span.name)",
        id=("span.name a[name]@name",),
        text=("td:has(> .postbody)",),
        signature="<br>_________________<br>",
        author=("span.name",),
        time=("table table td > span.postdetails:has(.gen)", "td > a + span.postdetails"),
        link="viewtopic.php?p={id}#{id}",
        zone="td[align=right] > span.gensmall",
    ),
    next_page=(
        ".pagination a[rel=next], .pagination .next a",
        ".pagination li.active + li a",
        ".pagination strong + .page-sep + a, td.gensmall strong + .page-sep + a",
        ".display-options a.right-box",
        "span.nav > b + a[href*='start='], span.gensmall b > b + a[href*='start=']",
    ),
)

XENFORO = Forum(
    "A page of a XenForo 1 or 2 forum.",
    ForumLayout(
        posts=".message[data-content^=post-], article.message[data-author]",
        id=("@data-content", "@id"),
        text=(".message-body .bbWrapper", ".message-body", ".bbWrapper"),
        author=("@data-author", ".message-name"),
        time=(".message-attribution time@datetime", ".message-main time@datetime", "time@datetime"),
        edited=".message-lastEdit",
        deleted=".message--deleted@class",
        link="#post-{id}",
    ),
    ForumLayout(
        posts=".message[id^=post-]",
        id_prefix="post-",
        text=(".messageContent .messageText", ".messageText:not(.signature)"),
        author=("@data-author", ".username"),
        time=(".datePermalink .DateTime", ".messageMeta .DateTime", ":not(.editDate) > .DateTime"),
        edited=".editDate",
        deleted=".message.deleted@class",
        link="#post-{id}",
    ),
    next_page=("link[rel=next]", "a.pageNav-jump--next", ".PageNav .currentPage + a"),
)

_VBULLETIN_TEXT = ("[id^=post_message_] > blockquote.postcontent", "[id^=post_message_]")
VBULLETIN = Forum(
    "A page of a vBulletin 3, 4 or 5 forum.",
    ForumLayout(
        posts=".b-post[data-node-id]",
        id=("@data-node-id",),
        text=(".js-post__content-text",),
        author=(".author a", ".author"),
        time=("@data-node-publishdate", "time@datetime", ".b-post__timestamp"),
        edited=".b-post__edit",
        deleted=".b-post--deleted@class",
        link="#post{id}",
    ),
    ForumLayout(
        posts="[id^=post_]",
        id_prefix="post_",
        text=_VBULLETIN_TEXT,
        author=(".username_container .username", ".username, .bigusername"),
        time=(".postdate", ".date", ".posthead"),
        edited=".lastedited",
        zone="#footer_time",
        link="#post{id}",
    ),
    ForumLayout(
        posts="[id^=post]",
        id_prefix="post",
        text=_VBULLETIN_TEXT,
        author=(".bigusername", ".username", "[id^=postmenu_]"),
        time=(".thead", ".postdate, .date", "td, div"),
        edited=".smallfont > em > .time",
        zone="div.smallfont[align=center]:has(> .time)",
        link="#post{id}",
    ),
    next_page=("link[rel=next]", "a[rel=next]"),
)

# Discourse numbers the posts of each topic from 1, so a post's number cannot be its id.
DISCOURSE = Forum(
    "A page of a Discourse forum.",
    ForumLayout(  # as a browser shows it
        posts="article[data-post-id]",
        text=(".cooked",),
        author=(".names [data-user-card]@data-user-card", ".names .username"),
        time=(".post-date [data-time]@data-time",),
        edited=".post-info.edits@class",
        deleted=".topic-post.deleted > article@id",
        others=".embedded-posts",
        gaps=".cloaked-post, .post-stream--cloaked",
    ),
    ForumLayout(  # as the server sends it
        posts=".crawler-post, [itemtype$=DiscussionForumPosting]:not(:has(.crawler-post))",
        text=(".post",),
        author=(".creator [itemprop=name]", ".creator a"),
        time=(
            "[itemprop=datePublished]@datetime",
            "[itemprop=datePublished]@content",
            "time@datetime",
        ),
    ),
    next_page=("link[rel=next]", "a[rel=next]"),
)

SMF = Forum(
    "A page of a Simple Machines forum.",
    ForumLayout(
        posts=".post_wrapper, #forumposts > form > .windowbg:not(:has(.post_wrapper))",
        id=("[id^=subject_]@id", "[id^=msg_]@id"),
        text=(".post .inner", ".inner[id^=msg_]", ".post"),
        author=(".poster h4 a[href*=profile]", ".poster h4"),
        time=(".keyinfo .smalltext:not(.modified)", ".keyinfo"),
        edited=".modified",
        link="#msg{id}",
    ),
    ForumLayout(  # SMF 1
        posts=":is(td.windowbg, td.windowbg2):has(div.post)",
        id=("[id^=subject_]@id",),
        text=("div.post",),
        author=("td[rowspan] > b", ".poster_info > b"),
        time=("[id^=subject_] + .smalltext",),
        edited="[id^=modified_]",
        link="#msg{id}",
    ),
    # Its <link rel="next"> may be the next topic.
    next_page=(".current_page + a:is(.nav_page, .navPages)", ":is(strong, b) + a.navPages"),
)

NODEBB = Forum(
    "A page of a NodeBB forum.",
    ForumLayout(
        posts="[component=post][data-pid], .post-row[data-pid]",
        id=("@data-pid",),
        text=("[component='post/content']", ".post-content"),
        author=("@data-username", "[itemprop=author]"),
        time=("@data-timestamp", "[itemprop=datePublished]@content", ".timeago@title"),
        edited="[itemprop=dateModified]@content",
        deleted="[component=post].deleted@class",
        link="/post/{id}",
    ),
    next_page=("link[rel=next]",),
)
