"""The rows that commands and predictors take and return, and their limits."""

from collections.abc import Mapping, Sequence
from typing import Any

from plan_lcs.errors import MissingKey, PlanLcsError

Row = dict[str, Any]

MAX_CHARACTERS = 20_000
#: Of an utterance that is only planned or analysed. A newsletter's links can run to a thousand characters each.
MAX_MESSAGE_CHARACTERS = 500_000
HISTORY_TURNS = 4


class _Message(str):
    """A row's `error`: a string to its users and in JSON, which keeps the error that it tells of."""

    error: PlanLcsError


def failed(row: Row, error: PlanLcsError) -> Row:
    """A copy of the row with `error`, and with `error_position` if the error has a position."""
    message = _Message(error)
    # A copy has no traceback, which would keep alive all that its frames hold.
    message.error = error.but()
    return row | {"error": message} | ({} if error.position is None else {"error_position": error.position})


def error_of(row: Row) -> PlanLcsError:
    """Why a row failed. One that has been through a file has only its message."""
    message = row["error"]
    return message.error.but() if isinstance(message, _Message) else PlanLcsError(str(message))


def checked(
    row: Any, also_text: Sequence[str] = (), also_turns: Sequence[str] = (), limit: int = MAX_CHARACTERS
) -> Row:
    """A copy of the row, with `error` if it cannot be served."""
    if not isinstance(row, dict):
        return failed({"input": row}, PlanLcsError('a row must be a JSON object, such as {"utterance": "Hello"}'))
    if row.get("utterance") is None and row.get("error"):
        return dict(row)
    row = {key: value for key, value in row.items() if key not in ("error", "error_position")}
    if row.get("utterance") is None:
        return failed(row, MissingKey("the row has no `utterance`", field="utterance"))
    texts = [(key, f"`{key}`", row[key]) for key in ("utterance", "role", *also_text) if row.get(key) is not None]
    for key in ("history", *also_turns):
        if not isinstance(row.get(key), list | tuple | None):
            return failed(row, PlanLcsError("must be a list of strings, oldest first", subject=f"`{key}`", field=key))
        texts += [(key, f"each turn of `{key}`", turn) for turn in row.get(key) or ()]
    for key, name, text in texts:
        if problem := text_problem(text, limit):
            return failed(row, PlanLcsError(problem, subject=name, field=key))
    return row


def filled(row: Row, defaults: Mapping[str, Any]) -> Row:
    """A copy of the row, with the defaults for which it has nothing or an empty cell."""
    return row | {key: value for key, value in defaults.items() if value and row.get(key) in (None, "")}


def previous_turn(row: Row) -> str | None:
    return (row.get("history") or [None])[-1]


def place_of(row: Row, number: int) -> str:
    """Where a row stands in its file, for an error."""
    return (
        f"dialogue {row['dialogue_id']}, turn {row['turn']}"
        if {"dialogue_id", "turn"} <= row.keys()
        else f"row {number}"
    )


def placed(error: PlanLcsError, source: str, row: Row, number: int) -> PlanLcsError:
    """The error of a row that was read, with where that row stands."""
    cause = PlanLcsError(str(error), field=error.field) if error.where else error
    return cause.but(source=source, place=place_of(row, number))


def text_problem(text: Any, limit: int = MAX_CHARACTERS) -> str | None:
    if not isinstance(text, str):
        return f"must be a string, not {type(text).__name__}"
    if len(text) > limit:
        return f"has {len(text):,} characters; the limit is {limit:,}"
    try:
        text.encode()
    except UnicodeEncodeError as error:
        return f"is not valid Unicode at character {error.start + 1}"
    return None
