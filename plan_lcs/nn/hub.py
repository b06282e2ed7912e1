"""Base models, from the Hugging Face hub or from a folder."""

import functools
from pathlib import Path

import requests
from huggingface_hub import constants, hf_hub_download, hf_hub_url, try_to_load_from_cache

from plan_lcs.errors import PlanLcsError
from plan_lcs.files import sha256_of

WEIGHTS = "model.safetensors"


def base_file(base_model: str, name: str) -> Path:
    """A file of a base model. One that was fetched before is used without asking the network."""
    if Path(base_model).is_dir():
        path = Path(base_model, name)
        if not path.is_file():
            raise PlanLcsError(f"{base_model}: the base model's folder has no {name}.")
        return path
    try:
        cached = try_to_load_from_cache(base_model, name)
        if isinstance(cached, str):
            return Path(cached)
        if not constants.HF_HUB_OFFLINE:
            # Without a connection, the hub's client would retry for half a minute.
            requests.head(hf_hub_url(base_model, name), timeout=10)
        return Path(hf_hub_download(base_model, name))
    except (OSError, ValueError) as error:
        raise PlanLcsError(
            f"{base_model}: {name} is not on this machine, and could not be fetched from huggingface.co "
            f"({type(error).__name__}). Check the model's name, and run this once with a connection."
        ) from error


@functools.cache
def base_checksum(base_model: str) -> str:
    return sha256_of(base_file(base_model, WEIGHTS))
