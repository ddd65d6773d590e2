"""Every limit of a table and its server, each far above real play. docs/hosting.md states them.

Those on a command's own fields (numbers, names, text) are part of its type, in model/commands/base.py.
"""

# A request. Sizes are in bytes, and times in seconds.
HEADERS = 16_000
BODY = 256_000
UPLOAD = 64_000_000
UPLOAD_FILES = 2_000
# How long an upload waits to be opened.
UPLOAD_WAITS = 3_600
NESTING = 16
# In bytes a second.
SLOWEST_REQUEST = 100

# Each key's allowance, in requests. It is counted in each process.
RATE = 100
BURST = 1_000
# A request that checks, imports, exports or works out odds counts as this many.
SLOW_REQUEST_COST = 10
SLOW_REQUESTS_AT_ONCE = 8
# So does a command, for each second that it keeps the server busy.
COST_OF_A_SECOND = 1_000
# Keys waiting to be checked against tables that are not open.
WAITING_TO_OPEN = 500

# A table.
SEATS = 50
CHARACTERS = 1_200
PROMPTS = 1_200
NOTES_AND_SHARED = 10_000
LETTERS_WRITTEN = 2_000_000
# Letters in one player's journal, and on one page of it.
JOURNAL = 500_000
JOURNAL_PAGE = 40_000
IDLE = 600
# On a host, deleted ones included.
MYSTERIES = 200
# Ruleset files that a GM keeps, and the bytes of one.
RULESETS = 30
RULESET_FILE = 1_000_000
# Of one mystery's text.
VERSIONS = 40

# Through the tunnel: wrong keys from one address before the answer is 429, and the seconds in which one is forgotten.
WRONG_KEYS = 10
WRONG_KEY_EVERY = 6
# People waiting to be let in at one table.
NEWCOMERS = 12

# Sockets.
SOCKETS_FOR_A_KEY = 20
SOCKETS = 10_000
SOCKETS_WITHOUT_A_KEY = 2_000
HELLO_WITHIN = 10
SOCKET_MESSAGE = 4_096
SOCKET_BYTES_A_SECOND = 1_000
SOCKET_BURST = 32_000
# Changes kept for a screen that has stopped reading.
BACKLOG = 32_000
# How long a screen with no socket is kept waiting for a change. Proxies allow a minute.
POLL_WAITS = 25
# How long it still counts as connected after a reply, while it asks again.
POLL_GAP = 4
# How often a connection is looked at, and dropped if it has not moved.
STALLED = 30
