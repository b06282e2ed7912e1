"""The flags that have a chat model write the replies."""

from typing import Any

import click

from plan_lcs.cli.options import together

# Each flag's name, to the decoder's.
_KEYS = {
    "realizer_url": "url",
    "realizer_model": "model",
    "realizer_timeout": "timeout",
    "realizer_max_tokens": "max_completion_tokens",
}

chat_model_options = together(
    click.option("--realizer-url", metavar="URL", help="An OpenAI-compatible API, whose model writes the replies."),
    click.option(
        "--realizer-model",
        metavar="NAME",
        help="That model's name. OpenAI's key is read from OPENAI_API_KEY, and another's from PLAN_LCS_REALIZER_KEY.",
    ),
    click.option(
        "--realizer-timeout",
        metavar="SECONDS",
        type=click.FloatRange(0, 86_400, min_open=True),
        help="How long to wait for it.  [default: 60]",
    ),
    click.option(
        "--realizer-max-tokens",
        metavar="N",
        type=click.IntRange(1),
        help="The most tokens for a reply, with any reasoning.  [default: 8192]",
    ),
)


def with_chat_model(options: dict[str, Any]) -> dict[str, Any]:
    """The options with these flags turned into the `decoder` that they describe, if any is given."""
    others = {name: value for name, value in options.items() if name not in _KEYS}
    config = {key: options[name] for name, key in _KEYS.items() if options[name] is not None}
    if not config:
        return others
    if not (config.get("url") and config.get("model")):
        raise click.UsageError("a chat model needs both --realizer-url and --realizer-model.")
    if options["decoder"] or options["realizer"]:
        raise click.UsageError("--realizer-url names who writes the replies, so it takes no --decoder or --realizer.")
    return others | {"decoder": {"type": "chat_model", "sends_seed": options["seed"] is not None, **config}}
