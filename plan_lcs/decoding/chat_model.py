"""A decoder that has any chat model write the reply."""

import re
from concurrent.futures import ThreadPoolExecutor
from random import Random

from plan_lcs.decoding.chat_answers import CutOff, NoMessage
from plan_lcs.decoding.chat_api import ChatApi
from plan_lcs.decoding.decoders import Decoder
from plan_lcs.decoding.drafts import Draft
from plan_lcs.decoding.generator import Generator
from plan_lcs.decoding.prompts import Message, messages_for
from plan_lcs.english.sentences import whole_sentences
from plan_lcs.errors import PlanLcsError
from plan_lcs.plans import Plan
from plan_lcs.printable import one_line
from plan_lcs.rows import MAX_CHARACTERS

_FIRST_LIMIT = 512
_GROWTH = 4
_QUOTED = re.compile(r'["“]([^"“”]*)["”]')


@Decoder.register("chat_model")
class ChatModelDecoder(Decoder):
    """Sends the conversation and the plan, in plain English, to an OpenAI-compatible server. Its reply is reviewed and
    held to the policy like any other. OpenAI's key is read from `OPENAI_API_KEY`, and any other server's from
    `PLAN_LCS_REALIZER_KEY`.

    # Parameters

    url : where the API is, such as "http://127.0.0.1:8080/v1".
    model : the server's name for the model.
    timeout : the seconds that one request may wait.
    retries : how often a request that fails, or gives no reply, is made again.
    max_completion_tokens : the most that one reply may take, with any reasoning before it.
    attempts : the most replies to one plan, while they miss it or break the policy.
    concurrency : how many requests are under way at once.
    sends_seed : whether each request has a seed, if the server takes one.
    """

    starts_greedy = True
    rewords = 200

    def __init__(
        self,
        url: str,
        model: str,
        timeout: float = 60.0,
        retries: int = 2,
        max_completion_tokens: int = 8192,
        attempts: int = 2,
        concurrency: int = 4,
        sends_seed: bool = False,
    ) -> None:
        # These two draw the plans. Replies are left to the server's defaults, since some models refuse any other.
        super().__init__(temperature=0.7, type_top_p=0.9, attempts=attempts)
        if not (model.strip() and timeout > 0 and retries >= 0 and max_completion_tokens > 0 and concurrency > 0):
            raise PlanLcsError(
                "a chat model needs a name, retries from 0, and a positive timeout, token limit and concurrency."
            )
        self.api = ChatApi(url, model, timeout, retries)
        self.retries = retries
        self.max_completion_tokens = max_completion_tokens
        self.concurrency = concurrency
        self.sends_seed = sends_seed
        self._usual_limit = min(_FIRST_LIMIT, max_completion_tokens)

    def merit(self, plan: Plan, draft: Draft) -> float:
        return draft.adherence or 0.0

    def write(self, drafts: list[Draft], realizer: Generator) -> list[str]:
        # Split off here, since attempts at one plan share a stream, and the threads run in any order.
        streams = [Random(draft.random.getrandbits(64)) for draft in drafts]
        with ThreadPoolExecutor(self.concurrency) as pool:
            return list(pool.map(self._text_for, drafts, streams))

    def _text_for(self, draft: Draft, stream: Random) -> str:
        """Empty after a failure, which screening then discards."""
        try:
            return "" if draft.job.failure else self._ask(draft, stream)
        except NoMessage as cause:
            draft.job.failure = f"the chat model {cause}"
            return ""

    def _ask(self, draft: Draft, stream: Random) -> str:
        messages = messages_for(draft)
        for _ in range(self.retries + 1):
            if text := _spoken(self._finished(messages, stream.getrandbits(31) if self.sends_seed else None)):
                return text
        raise NoMessage("gave only empty or broken-off replies")

    def _finished(self, messages: list[Message], seed: int | None) -> str:
        """The limit starts low, since a server with a short context refuses a high one. One that was needed is kept."""
        limit = self._usual_limit
        while True:
            try:
                text = self.api.complete(messages, limit, seed)
            except CutOff:
                if limit >= self.max_completion_tokens:
                    raise NoMessage(f"did not finish in {limit:,} tokens. Raise --realizer-max-tokens") from None
                limit = min(limit * _GROWTH, self.max_completion_tokens)
            else:
                self._usual_limit = max(self._usual_limit, limit)
                return text


def _spoken(reply: str) -> str:
    """As one line, without quotes around the whole, and no longer than a turn may be."""
    text = one_line(reply)
    if len(text) > MAX_CHARACTERS:
        text = whole_sentences(text[:MAX_CHARACTERS], otherwise="")
    quoted = _QUOTED.fullmatch(text)
    return quoted[1] if quoted else text
