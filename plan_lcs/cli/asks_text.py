"""The analysis of asks as text."""

from collections.abc import Iterable, Iterator
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO

from plan_lcs.analysis.findings import REQUEST, kind_of
from plan_lcs.analysis.ranking import Campaign
from plan_lcs.analysis.summary import Speaker, Summary
from plan_lcs.analysis.turns import AnalysedTurn
from plan_lcs.cli.streaming import labelled
from plan_lcs.plans import FRAMING
from plan_lcs.printable import one_line

_FRAME_LENGTH = 200


def write_text(file: IO[str], turns: Iterable[AnalysedTurn], summary: Summary, top: int) -> None:
    """`summary` may be counting `turns`."""
    # The gravest are shown first but known last, so the turns wait on disk.
    with TemporaryFile("w+", encoding="utf-8") as spool:
        spool.writelines(f"{turn.gist}\n{labelled(_turn_lines(turn))}\n\n" for turn in turns if turn.is_notable)
        has_turns = spool.tell() > 0
        if not (summary.only_gist and has_turns) and (opening := "\n\n".join(_opening(summary, top))):
            file.write(f"{opening}\n\n" + "In the order of the input:\n\n" * has_turns)
        spool.seek(0)
        copyfileobj(spool, file)
    for speaker in summary.speakers:
        file.write(labelled(_speaker_lines(speaker, top)) + "\n\n")
    if not summary.turns:
        file.write("No turns to analyse.\n")
    file.writelines(f"{line}\n" for line in summary.notes())


def _opening(summary: Summary, top: int) -> Iterator[str]:
    if summary.only_gist:
        yield summary.only_gist
        return
    if summary.headline:
        yield f"{summary.headline}\n{labelled(('error', failure) for failure in summary.failures)}".rstrip()
    campaigns = summary.ranking.campaigns()
    for rank, campaign in enumerate(campaigns[:top], 1):
        yield f"{rank}. {campaign.gravest.gist}\n{labelled(_campaign_lines(campaign))}"
    if len(campaigns) > top:
        yield "Less grave messages follow these. --top shows more of them."


def _campaign_lines(campaign: Campaign) -> Iterator[tuple[str, object]]:
    message = campaign.gravest
    lines = [("place", message.place), ("from", message.speaker), *message.facts, ("campaign", campaign.sharing)]
    return ((label, text) for label, text in lines if text)


def _turn_lines(turn: AnalysedTurn) -> Iterator[tuple[str, object]]:
    yield "place", turn.place
    yield from ((label, text) for label, text in [("subject", turn.subject), ("time", turn.time)] if text)
    yield from turn.envelope.lines()
    yield "utterance", f"{turn.speaker}: {turn.utterance}" if turn.speaker else turn.utterance
    if turn.envelope.hidden_text:
        yield "hidden text", turn.envelope.hidden_text
    for each in turn.findings:
        if kind_of(each.frame) in (REQUEST, FRAMING):
            frame = one_line(str(each.frame), _FRAME_LENGTH)
            yield kind_of(each.frame), f"{frame} ({each.details})" if each.details else frame
    yield from (("link", link) for link in turn.links)


def _speaker_lines(speaker: Speaker, top: int) -> Iterator[tuple[str, object]]:
    yield "speaker", speaker.name or "not named"
    yield "turns", speaker.turns
    yield "requests", f"{speaker.requests.total}, of which {speaker.framed} with a framing"
    for title, tally in speaker.lists().items():
        if title != "requests":
            yield title, tally.total
        yield from (("", f"{count} × {item}") for item, count in tally.commonest(top))
