"""Discord's Markdown in and out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright import Grid, Text
from rulewright.builtin.chat.markdown import messages
from rulewright.posts.markdown import read_markdown


@pytest.mark.parametrize(
    ("source", "said", "bold"),
    [
        ("**a** b", ["a b"], ["a"]),
        ("x**a! **b", ["xa! b"], ["a! "]),
        ("***a*** __b__ _c_", ["a b c"], ["a"]),
        ("**a\nb**", ["a", "b"], ["a", "b"]),
        ("**a", ["**a"], []),
        (r"\*\*a\*\*", ["**a**"], []),
        ("pepper_jack_42 and 2 * 3 * 4", ["pepper_jack_42 and 2 * 3 * 4"], []),
        ("> **a**\nb", ["", "b"], []),
        ("> **a\nb **c**", ["", "b c"], ["c"]),
        ("a\n>>> b\n**c**", ["a", "", ""], []),
        ("||a\n**b**\n> c||", ["", "", ""], []),
        (">_> a", [">_> a"], []),
        ("a ||**b**|| ~~**c**~~ `**d**`", ["a   "], []),
        ("```\n**a**\n```b", ["", "b"], []),
        ("    **a**", ["    a"], ["a"]),
        ("# a\nb", ["a", "b"], ["a"]),
        ("<@!123> <:wave:456>", ["@123 :wave:"], []),
    ],
)
def test_the_authors_own_words_are_told_from_the_rest(source, said, bold):
    lines = read_markdown(source)
    assert [line.text for line in lines] == said
    assert [span for line in lines for span in line.bold] == bold


texts = st.builds(lambda a, n: a * n, st.text("a`*@\n🔥 ", max_size=6), st.integers(1, 700))
blocks = st.builds(Text, texts, st.sampled_from(["plain", "strong", "code", "message"]))
grids = st.builds(lambda cell, n: Grid(["x"], [[cell[:50]]] * n), texts, st.integers(0, 99))


@settings(max_examples=50)
@given(st.lists(blocks | grids, max_size=5))
def test_every_message_fits_and_closes_its_code_blocks(shown):
    for message in messages(shown):
        assert len(message.encode("utf-16-le")) // 2 <= 2000
        assert message.count("```") == message.split("\n").count("```")
        assert message.count("```") % 2 == 0
