"""Answers from a page of 1,000 words, beside llama.cpp with the whole page in its prompt."""

from collections import Counter
from pathlib import Path

from peers import llama_cpp_peer, peer_files
from timing import report, timed

from plan_lcs.knowledge.index import Index
from plan_lcs.predictors import load_system
from plan_lcs.tokens.chat import ASSISTANT, USER

#: Model-written, about a business that does not exist.
PAGE = Path(__file__).with_name("speed_page.md")
WARM_UP = "Can I smoke on the boat?"
QUESTIONS = (
    "How long does it take to get to Skerrow?",
    "can i bring my dog",
    "What does parking cost?",
    "When do I have to be there with my car?",
)


def answers() -> None:
    """The peer writes as many tokens as our reply has."""
    system, seconds = load_system(seed=0, knowledge=PAGE), Counter()
    reader, facts = system.pipeline.last_stage.reader, system.pipeline.grounding.knowledge.library.index.facts
    page = reader.chat.message("system", reader.codec.encode(PAGE.read_text(encoding="utf-8")))

    def prompt(question: str) -> list[int]:
        return [*page, *reader.chat.message(USER, reader.codec.encode(question)), *reader.chat.header(ASSISTANT)]

    system.predict(WARM_UP)
    print(f"The page has {len(page)} tokens. Indexing it, which is done once, takes {timed(Index, facts)[0]:.1f} s.")
    with llama_cpp_peer(peer_files()) as llama_cpp:
        llama_cpp([prompt(WARM_UP)[-16:]], 1, False)
        for question in QUESTIONS:
            taken, result = timed(system.predict, question)
            print(f"{question} {result['response']}")
            task = [prompt(question)], len(reader.codec.words(result["response"])) + 1, False
            seconds["plan-lcs"] += taken
            seconds["llama.cpp, Q8_0, its prompt cache off"] += timed(llama_cpp, *task)[0]
            llama_cpp([prompt(WARM_UP)], 1, False, True)  # it then holds the page, and not this question
            seconds["llama.cpp, Q8_0, its prompt cache on"] += timed(llama_cpp, *task, True)[0]
    report(seconds, 60 * len(QUESTIONS), "answers a minute")
