"""The one reader of posts. docs/posts.md says what it reads, and what a ruleset may tell it.

Unless a `glance` shows that it is only chatter, a post passes through these steps, which `verdict`
ties together.

1. `rows` and `clauses` cut it into lines, sentences and clauses, and blank out the dialogue.
2. `finder` goes through the clauses. Each has a verb (`headed`), has only names (`verbless`), or
   belongs to the one before it (`sequels`, `lists`). `stance` says whose action it is, `drafts`
   fills its fields, and `weights` says how surely it is meant. The result is a list of intents.
3. `sifting` drops the intents that only tell another again.
4. `settling` puts the rest to the rules on a copy of the game (`choices`, `trial`).
5. Two nets catch what those steps miss. `audit` accounts for the rest of a post that has an action,
   and `last_look` lists one that has none but is about acting. Both guess by `matching` bare words.

The words of English are all in `english`, and those of a game in its `phrasebook`.
"""

from ...kernel.action import Slot
from ...kernel.fits import Fit
from .phrasebook import Deed, Phrasebook, Unread
from .post import Item, read_post

__all__ = ["Deed", "Fit", "Item", "Phrasebook", "Slot", "Unread", "read_post"]
