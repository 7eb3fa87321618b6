"""Links. Each holds a secret of 128 random bits, of which only a hash is kept."""

import secrets
from hashlib import sha256
from pathlib import Path

from rulewright import InputError, SavedGame, Viewer

PUBLIC = "watch"
"""The place of the public. A player's place is `seat/N`, and the GM's is `gm`."""
_KEY = "web.links"
_MOST_GM_LINKS = 20


def hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def _new_secret() -> str:
    return secrets.token_urlsafe(16)


class GmLinks:
    """The GM's links are for the whole folder. Each start of the server adds one."""

    def __init__(self, folder: Path) -> None:
        self.file = folder / ".rulewright-gm-links"
        self._hashes: list[str] = []

    def admit(self, secret: str) -> bool:
        return hashed(secret) in self._hashes

    def add(self, *, alone: bool = False) -> str:
        """Returns the new link's secret. If it is to be `alone`, the earlier links die."""
        secret, draft = _new_secret(), self.file.with_name(f"{self.file.name}.new")
        try:
            keep = self.file.exists() and not alone
            earlier = self.file.read_text("ascii", "ignore").split() if keep else []
            hashes = [*earlier, hashed(secret)][-_MOST_GM_LINKS:]
            draft.touch(0o600)
            draft.write_text("\n".join(hashes), "ascii")
            draft.replace(self.file)
        except OSError as error:
            problem = f"{self.file}: cannot write it: {error.strerror}."
            raise InputError(f"{problem} Serve a folder that you can write in.") from error
        self._hashes = hashes
        return secret


def viewers(saved: SavedGame) -> dict[str, Viewer]:
    """Who looks from each place that can have a link."""
    seats = saved.game.table.seats
    return {**{f"seat/{n}": seat for n, seat in enumerate(seats, 1)}, PUBLIC: None}


def _holders(saved: SavedGame) -> dict[str, list[str]]:
    """All who have held each place, so that a link dies when its seat changes hands."""
    holders = saved.game.roster.holders
    return {
        place: [*holders[seat].former, holders[seat].name] if seat else []
        for place, seat in viewers(saved).items()
    }


def live_links(saved: SavedGame) -> dict[str, str]:
    """The hash of each place's link."""
    holders, links = _holders(saved), saved.recall(_KEY, {})
    return {at: link["hash"] for at, link in links.items() if link["holders"] == holders.get(at)}


def make_links(saved: SavedGame, places: list[str]) -> dict[str, str]:
    """Returns each place's new secret. Its earlier link dies."""
    made = {place: _new_secret() for place in places}
    with saved.transaction():
        holders = _holders(saved)
        new = {at: {"hash": hashed(secret), "holders": holders[at]} for at, secret in made.items()}
        saved.remember(_KEY, saved.recall(_KEY, {}) | new)
    return made


def revoke(saved: SavedGame, place: str) -> None:
    with saved.transaction():
        links = saved.recall(_KEY, {})
        links.pop(place, None)
        saved.remember(_KEY, links)
