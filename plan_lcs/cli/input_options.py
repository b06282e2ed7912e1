"""The flags of every command that reads conversations. Only click is imported, so that --help is instant."""

import functools
from collections.abc import Callable
from typing import Any

import click

# Each key is a field of `ReadOptions`.
_OPTIONS: dict[str, dict[str, Any]] = {
    "format": {
        "metavar": "NAME",
        "help": "text, message, transcript, copied, eml, msg, mbox, whatsapp, slack, discord, telegram, zip, vtt, srt,"
        " csv, tsv, raw-tsv, xlsx, json, jsonl, convokit, or your own.  [default: by the file's name or first lines]",
    },
    "encoding": {"metavar": "NAME", "help": "The input's text encoding, such as cp1252.  [default: UTF-8]"},
    "text_column": {"metavar": "NAME", "help": "The column or JSON key that holds the utterance."},
    "speaker_column": {"metavar": "NAME", "help": "The column or JSON key that says who speaks."},
    "dialogue_column": {"metavar": "NAME", "help": "The column or JSON key that names the conversation."},
    "reference_column": {"metavar": "NAME", "help": "The column or JSON key with the true reply, in a file of pairs."},
    "unsorted": {"is_flag": True, "help": "Conversations are interleaved, or their turns are out of order."},
    "speakers": {"metavar": "A,B", "help": "Everyone who speaks in a transcript. Any other label is part of a turn."},
    "keep_quotes": {"is_flag": True, "help": "Keep the earlier messages that an email or a cell quotes."},
}


def input_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the flags, and pass those given as `read_options`: keywords for `ReadOptions`."""

    @functools.wraps(command)
    def with_read_options(*args: Any, **kwargs: Any) -> Any:
        given = {name: value for name in _OPTIONS if (value := kwargs.pop(name))}
        return command(*args, read_options=given, **kwargs)

    decorated: Callable[..., Any] = with_read_options
    for name, settings in reversed(_OPTIONS.items()):
        decorated = click.option(f"--{name.replace('_', '-')}", **settings)(decorated)
    return decorated
