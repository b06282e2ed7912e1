"""How much the server takes on."""

DEFAULT_QUEUE = 64
MAX_QUEUE = 512
MAX_BODY_BYTES = 1_000_000
#: Mail services allow 25 MB of attachments, which grow by over a third when they are encoded.
MAX_UPLOAD_MEGABYTES = 35
MAX_UPLOAD_BYTES = MAX_UPLOAD_MEGABYTES * 2**20
MAX_ANALYSED_TURNS = 5_000
MAX_ANALYSED_CHARACTERS = 5_000_000
MAX_NESTING = 100
#: Of a bot from the page. Each sentence and each example costs a pass through a model, while other replies wait.
MAX_BOT_CHARACTERS = 30_000
MAX_BOT_EXAMPLES = 300
MAX_BOT_PAGES = 20
MAX_PAGES_CHARACTERS = 100_000
MAX_TEST_TURNS = 50
#: More than any model reads. Each drops the oldest turns for itself.
MAX_HISTORY_TURNS = 40
#: How many of a bot's turns the server remembers, and how much of a conversation that it does not it reads again.
MAX_REMEMBERED = 10_000
MAX_REPLAYED_EXCHANGES = 100
MAX_REPLAYED_CHARACTERS = 20_000
