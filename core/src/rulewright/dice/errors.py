"""The one error that the dice raise."""

_CONTEXT = 36


class DiceError(ValueError):
    """A refusal. Given the text and an index into it, the message points at that character."""

    def __init__(self, reason: str, text: str | None = None, position: int = 0) -> None:
        super().__init__(reason, text, position)
        self.reason = reason
        self.text = text
        self.position = position

    def __str__(self) -> str:
        if self.text is None:
            return self.reason
        start, stop = max(0, self.position - _CONTEXT), self.position + _CONTEXT
        before = ("…" if start > 0 else "") + self.text[start : self.position]
        after = self.text[self.position : stop] + ("…" if stop < len(self.text) else "")
        line = "".join(letter if letter.isprintable() else " " for letter in before + after)
        return f"Character {self.position + 1}: {self.reason}\n  {line}\n  {' ' * len(before)}^"
