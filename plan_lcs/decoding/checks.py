"""What a draft must pass to be returned. The loop runs these, so no decoder can skip one."""

import re
from collections.abc import Callable

from plan_lcs.decoding.drafts import Draft
from plan_lcs.english.details import ungiven_details
from plan_lcs.english.paraphrase import says_the_same
from plan_lcs.english.sentences import sentences_of
from plan_lcs.english.spelling import plain
from plan_lcs.english.words import LISTS, words_of
from plan_lcs.plans import RESPOND
from plan_lcs.policies import Reply
from plan_lcs.policies.claims import claims_an_act

Check = Callable[[Draft], bool]

# What only the business could know: what it has or does, how its things are, and what a customer may do.
_OF_THE_BUSINESS = re.compile(
    r"\b(?:we|our|us|there (?:is|are)|you (?:can|may|will|must|should|need|have to|do not (?:need|have)))\b"
    r"|\b(?:free|available|allowed|included|open|closed)\b|(?:^|, )(?:it|they|the|this|these|those) "
)


def is_new(draft: Draft) -> bool:
    """It is none of the row's `earlier_replies`. A fact has no other words to fall back on."""
    return draft.verbatim or draft.text.lower() not in map(str.lower, draft.job.earlier_replies)


def keeps_the_policy(draft: Draft) -> bool:
    """The user's policy, `avoid`, and the screens for what is unfit to show. Later plans steer away from a breach."""
    job = draft.job
    if draft.verbatim:  # A page is no model's slip, and what the builder wrote to be said is theirs to say.
        policy = job.restrictions.policy.only(always=False)
        reply = Reply(" ".join(part.words for part in job.parts if not part.exact), *job.context)
    else:
        policy = job.restrictions.checked
        # The draft's own plan spares planning it again, if that has every kind of frame.
        found = draft.found if draft.is_reviewed and (job.notation > 1 or not policy.needs_statements) else None
        reply = Reply(draft.text, *job.context, found, draft.plan)
    (broken,) = policy.check_batch([reply])
    job.violations += broken
    return not broken


def says_what_its_sources_say(draft: Draft) -> bool:
    return draft.verbatim or not draft.job.parts or says_the_same(draft.text, draft.job.own_words)


def makes_nothing_up(draft: Draft) -> bool:
    """Where there are facts, a reply that comes from none gives no number, name or day, and claims no act."""
    job = draft.job
    if not job.has_facts or job.forced is not None:
        return True
    is_steered = bool(job.restrictions.constraints.prefix)
    heard = job.given if is_steered else " ".join([*job.history[-2::-2], job.row["utterance"]])
    if ungiven_details(draft.text, heard) or claims_an_act(draft.text) or _has_new_name(draft.text, job.given, heard):
        return False
    claims = [plain(sentence) for sentence in sentences_of(draft.text) if not sentence.endswith("?")]
    answers = any(frame.type == RESPOND and frame.action in ("yes", "no") for frame in draft.found)
    return is_steered or not (any(map(_OF_THE_BUSINESS.search, claims)) or (answers and not job.is_small_talk))


def _has_new_name(text: str, given: str, heard: str) -> bool:
    """A name may come from the setting, as the bot's own does. A day only echoes the user."""
    known, said = (set(words_of(each.lower())) for each in (given, heard))
    names = {word.lower() for each in sentences_of(text) for word in words_of(each)[1:] if word[0].isupper()}
    return bool(names - known - {"i", "ok"} or (set(words_of(text.lower())) & LISTS["DAYS"]) - said)


CHECKS: tuple[Check, ...] = (keeps_the_policy, says_what_its_sources_say, makes_nothing_up, is_new)
