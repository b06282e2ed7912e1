"""Why a file could not be fetched from the hub, and what to do about it."""

import errno
from collections.abc import Iterator

import requests
from huggingface_hub import constants
from huggingface_hub.utils import RepositoryNotFoundError, RevisionNotFoundError
from urllib3.exceptions import ReadTimeoutError

from plan_lcs.printable import one_line

PUT_BACK = "If a folder has moved, put it or a link to it back there."
# The library that AllenNLP pins knows these variables only by their older names.
_IS_CURRENT = hasattr(constants, "HF_HUB_CACHE")
_CACHE, _TOKEN = ("HF_HUB_CACHE", "HF_TOKEN") if _IS_CURRENT else ("HUGGINGFACE_HUB_CACHE", "HUGGING_FACE_HUB_TOKEN")
_MOVE_THE_CACHE = f"or name another folder in {_CACHE}."


def hub_cache() -> str:
    return getattr(constants, _CACHE)


def why_not_fetched(error: BaseException) -> str:
    """The hub's library reports most failures as a file that is not in its cache, with the true cause behind that."""
    causes = list(_causes(error))

    def any_is(*kinds: type) -> bool:
        return any(isinstance(cause, kinds) for cause in causes)

    if constants.HF_HUB_OFFLINE:
        return f"HF_HUB_OFFLINE is set. Run this once without it, and without TRANSFORMERS_OFFLINE. {PUT_BACK}"
    for cause in causes:
        if isinstance(cause, requests.HTTPError) and cause.response is not None:
            return _why_refused(cause, cause.response)
        # The hub's faster downloader gives only the system's words.
        if getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT) or "No space left" in str(cause):
            return f"the disk of {hub_cache()} is full. Make room, {_MOVE_THE_CACHE}"
    if any_is(requests.Timeout, ReadTimeoutError):
        return "the hub did not answer in time. Raise HF_HUB_ETAG_TIMEOUT and HF_HUB_DOWNLOAD_TIMEOUT, in seconds."
    if any_is(requests.exceptions.SSLError):
        return "the hub's certificate is not trusted. Behind a proxy, name the proxy's own in REQUESTS_CA_BUNDLE."
    if any_is(requests.exceptions.ProxyError):
        return "the proxy cannot be reached, or refuses. Check HTTPS_PROXY."
    if any_is(requests.exceptions.ChunkedEncodingError) or "Consistency check failed" in str(error):
        return "the connection broke. Try again."
    if any_is(requests.ConnectionError):
        return f"the hub cannot be reached. If that names a model there, run this once with a connection. {PUT_BACK}"
    if any("Distant resource" in str(cause) for cause in causes):
        return "something other than the hub answered. Check HF_ENDPOINT, and any proxy or network sign-in."
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}. Mend that, {_MOVE_THE_CACHE}"
    return one_line(str(error), 300)


def _why_refused(error: requests.HTTPError, response: requests.Response) -> str:
    status = response.status_code
    if response.headers.get("X-Error-Code") == "GatedRepo":
        return f"the model is gated. Accept its terms on its page, and put your token in {_TOKEN}."
    # Without a token, a 401 is how the hub says that it has no such model.
    if status == 401 and "authorization" in response.request.headers:
        return f"the hub refused your token. Renew or remove it: it is in {_TOKEN}, or was saved when you logged in."
    if isinstance(error, RepositoryNotFoundError):
        return f"it is neither a folder here nor a model on the hub that is open to you. {PUT_BACK}"
    if isinstance(error, RevisionNotFoundError):
        return "the hub lacks the revision that plan-lcs needs. If HF_ENDPOINT names a mirror, try without it."
    if status == 429:
        return f"the hub's rate limit was reached. Try again in some minutes, or raise it with a token in {_TOKEN}."
    said = one_line(response.headers.get("X-Error-Message") or response.reason or "no reason", 200).rstrip(".")
    return f"the hub answered with status {status} ({said}).{' Try again later.' if status >= 500 else ''}"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
