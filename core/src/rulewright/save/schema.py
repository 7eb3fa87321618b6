"""The tables of a save. docs/saves.md says what each is for."""

APPLICATION_ID = int.from_bytes(b"Rule")
FORMAT = 2

SEEN_BY_ALL = "seen by all"
"""It follows the action of a public step of save format 1."""

UNDOABLE = ("inputs", "stretches", "steps", "outbox")
"""A row of these is never erased. It names the `command` that made it, and the one that retired
it in `until`. So undo and redo only have to turn `live` off and on."""

_ROW = "id INTEGER PRIMARY KEY, command INTEGER, until INTEGER, live INTEGER NOT NULL DEFAULT 1"

GAME = """CREATE TABLE game (
    ruleset TEXT NOT NULL,
    house_rules TEXT NOT NULL,
    packages TEXT NOT NULL,
    seed BLOB NOT NULL,
    salt BLOB NOT NULL,
    commitment TEXT NOT NULL,
    -- Of a snapshot that does not give its own.
    state_version INTEGER NOT NULL,
    snapshot TEXT NOT NULL
)"""

TABLES = (
    """CREATE TABLE commands (
        id INTEGER PRIMARY KEY,
        kind TEXT NOT NULL,
        summary TEXT NOT NULL,
        -- An undone command is dropped, and can no longer be redone, when a new one follows it.
        status TEXT NOT NULL DEFAULT 'done' CHECK (status IN ('done', 'undone', 'dropped')),
        times_undone INTEGER NOT NULL DEFAULT 0,
        rewrite INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX undone ON commands (id) WHERE status = 'undone'",
    """CREATE TABLE setups (
        command INTEGER PRIMARY KEY, setup TEXT NOT NULL, state_version INTEGER NOT NULL
    )""",
    f"""CREATE TABLE inputs (
        {_ROW},
        -- It stays the same when the row is retired for a changed one.
        key INTEGER NOT NULL,
        number INTEGER,
        kind TEXT NOT NULL,
        -- Microseconds since 1970. With `rank`, it is the input's place in the record.
        moment INTEGER NOT NULL,
        rank REAL NOT NULL,
        time TEXT NOT NULL,
        zoned INTEGER NOT NULL,
        seat TEXT,
        site_id TEXT,
        digest TEXT,
        body TEXT NOT NULL,
        ruling TEXT,
        status TEXT NOT NULL,
        verdict TEXT
    )""",
    "CREATE INDEX in_order ON inputs (moment, rank, digest, kind) WHERE live",
    "CREATE INDEX by_number ON inputs (number) WHERE number IS NOT NULL",
    "CREATE INDEX by_site_id ON inputs (site_id) WHERE site_id IS NOT NULL",
    """CREATE INDEX without_id ON inputs (moment, digest)
        WHERE live AND site_id IS NULL AND kind = 'post'""",
    "CREATE INDEX changed ON inputs (key) WHERE key != id",
    "CREATE INDEX aliases ON inputs (id) WHERE kind = 'alias'",
    """CREATE INDEX unsettled ON inputs (moment, rank)
        WHERE live AND status NOT IN ('applied', 'talk', 'stranger', 'dealt_with', 'sealed')""",
    f"""CREATE TABLE stretches (
        {_ROW},
        -- The place of its last input. A stretch with none cannot be played again.
        moment INTEGER,
        rank REAL,
        patch TEXT NOT NULL
    )""",
    f"""CREATE TABLE steps (
        {_ROW},
        stretch INTEGER NOT NULL,
        input INTEGER,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        seat TEXT NOT NULL,
        action TEXT NOT NULL,
        time TEXT NOT NULL,
        plugin_version TEXT NOT NULL,
        drawn TEXT NOT NULL,
        streams TEXT NOT NULL,
        entered TEXT,
        events TEXT NOT NULL,
        openings TEXT,
        -- It was only played again, and came out the same.
        again INTEGER NOT NULL DEFAULT 0
    )""",
    f"""CREATE TABLE outbox (
        {_ROW},
        seat TEXT NOT NULL,
        entry TEXT NOT NULL,
        receipt INTEGER NOT NULL DEFAULT 0,
        sent INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX unsent ON outbox (id) WHERE live AND NOT sent",
    "CREATE TABLE people (person TEXT PRIMARY KEY) WITHOUT ROWID",
    "CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    *(f"CREATE INDEX retired_{t} ON {t} (until) WHERE until IS NOT NULL" for t in UNDOABLE),
)
