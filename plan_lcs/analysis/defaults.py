"""What `plan-lcs asks` and the page use unless they are told otherwise."""

RULES, TAGGED = "lcs", "tagged"
#: The registered symbolic planner that finds the asks.
DEFAULT_PLANNER = TAGGED
#: How many items of a list are shown.
TOP = 10
