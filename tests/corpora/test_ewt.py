import gzip
import io
import json
import tarfile

import pytest

from plan_lcs import PlanLcsError
from plan_lcs.corpora.named import ewt

CONLLU = """\
# newdoc id = reviews-{name}
# sent_id = reviews-{name}-0001
1	Ok	ok	INTJ	UH	_	0	root	_	_

# sent_id = reviews-{name}-0002
# text = Zoë gave up hope
1	Zoë	Zoë	PROPN	NNP	_	2	nsubj	_	_
2	gave	give	VERB	VBD	_	0	root	_	_
2.1	gave	give	VERB	VBD	_	_	_	_	_
3	up	up	ADP	RP	_	2	compound:prt	_	_
4	hope	hope	NOUN	NN	_	2	obj	_	_

"""
# The first sentence is tokenized differently here, and so cannot be joined.
SKELETON = """\
google/ewt/reviews/00/x.xml  0  0  [WORD]  UH   (TOP(INTJ*     -  -
google/ewt/reviews/00/x.xml  0  1  [WORD]  UH           *))    -  -

google/ewt/reviews/00/x.xml  1  0  [WORD]  NNP  (TOP(S(NP*)    -  -           (ARG0*)  (ARG0*)
google/ewt/reviews/00/x.xml  1  1  [WORD]  VBD       (VP*   give  give_up.08     (V*        *
google/ewt/reviews/00/x.xml  1  2  [WORD]  RP       (PRT*)     -  -                *)       *
google/ewt/reviews/00/x.xml  1  3  [WORD]  NN     (NP*))))  hope  hope.01     (ARG1*)     (V*)

"""


def pack(path, files):
    with tarfile.open(path, "w:gz") as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(f"release/{name}")
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))


@pytest.fixture
def sources(site, tmp_path, monkeypatch):
    treebank, propbank = {}, {}
    for split in ewt.EWT_SPLITS:
        names = [f"{split}-b", f"{split}-unlabelled", f"{split}-a"]
        treebank[f"en_ewt-ud-{split}.conllu"] = "".join(CONLLU.format(name=name) for name in names)
        treebank |= {f"not-to-release/sources/reviews/{name}.xml.conllu": CONLLU.format(name=name) for name in names}
        propbank |= {f"data/google/ewt/reviews/00/{name}.xml.gold_skel": SKELETON for name in names[::2]}
    pack(tmp_path / "ud.tar.gz", treebank)
    pack(tmp_path / "pb.tar.gz", propbank)
    for name, files in (("TREEBANK", treebank), ("PROPBANK", propbank)):
        checksum = ewt._checksum_of({path: text.encode() for path, text in files.items()})
        monkeypatch.setattr(ewt, f"{name}_CHECKSUM", checksum)
    monkeypatch.setattr(ewt, "TREEBANK_URL", f"{site}/ud.tar.gz")
    monkeypatch.setattr(ewt, "PROPBANK_URL", f"{site}/pb.tar.gz")


def test_the_sources_are_joined_on_first_use(sources, tmp_path):
    path = ewt.ewt_path("dev")
    assert path == tmp_path / "cache" / "ewt_srl" / "dev.jsonl.gz"
    first, second = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    assert second["id"] == "reviews/dev-a.xml#1"
    assert first == {
        "id": "reviews/dev-b.xml#1",
        "words": ["Zoë", "gave", "up", "hope"],
        "lemmas": ["Zoë", "give", "up", "hope"],
        "xpos": ["NNP", "VBD", "RP", "NN"],
        "heads": [2, 0, 2, 2],
        "deprels": ["nsubj", "root", "compound:prt", "obj"],
        "frames": [
            {"index": 1, "roleset": "give_up.08", "tags": ["B-ARG0", "B-V", "I-V", "B-ARG1"]},
            {"index": 3, "roleset": "hope.01", "tags": ["B-ARG0", "O", "O", "B-V"]},
        ],
    }


def test_a_data_folder_is_used_once_it_is_built(sources, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAN_LCS_DATA", str(tmp_path))
    with pytest.raises(PlanLcsError, match="plan-lcs role-data -o"):
        ewt.ewt_path("train")
    ewt.build_ewt_srl(tmp_path / "ewt_srl")
    assert ewt.ewt_path("train") == tmp_path / "ewt_srl" / "train.jsonl.gz"


def test_a_truncated_archive_is_refused(sources, tmp_path):
    (tmp_path / "pb.tar.gz").write_bytes((tmp_path / "pb.tar.gz").read_bytes()[:200])
    with pytest.raises(PlanLcsError, match="not a whole archive"):
        ewt.build_ewt_srl(tmp_path / "out")


def test_other_files_than_the_published_ones_are_refused(sources, tmp_path):
    pack(tmp_path / "pb.tar.gz", {"data/google/ewt/reviews/00/dev-a.xml.gold_skel": SKELETON})
    with pytest.raises(PlanLcsError, match=r"propbank.*differ from the published"):
        ewt.build_ewt_srl(tmp_path / "out")
