import pytest

from plan_lcs.readers import JointReader, PlannerReader
from plan_lcs.tokens.packing import Part

ASKING = "Where is my parcel?"


@pytest.mark.parametrize(
    ("reply", "giving"),
    [
        ("It left today, Priya.", "This is priya."),
        ("Hello Mr. Raghunathan, it left today.", "Raghunathan here."),
        ("Wanjiru, it left today.", "I am Wanjiru."),
        ("It is addressed to Sean O'Brien.", "It is for Sean O’Brien."),
        ("We wrote to k.osei@example.org.", "I use K.Osei@example.org."),
        ("It goes to 12 Larch Road.", "I live at 12 Larch Rd."),
        ("Your reference is QX-48213.", "It is qx48213."),
        ("See shop.example.com/track?id=k7", "I tried shop.example.com/track?id=k7"),
    ],
)
def test_a_personal_detail_is_learned_only_where_the_model_reads_it(reader, reply, giving):
    def reason(context, **options):
        return reader(**options).reason_to_skip({"utterance": ASKING, "reference": reply, "split": "train"} | context)

    assert reason({}) == "private details"
    assert reason({"utterance": giving}) is None
    assert reason({"history": [giving]}, max_history_tokens=64) is None
    assert reason({"history": [giving]}, max_history_tokens=64, context_dropout=1) == "private details"
    assert reason({"utterance": f"{giving} {'Well. ' * 99}"}, kind=PlannerReader) == "private details"
    assert reason({}, replace_details=True) is None
    assert reason({}, skip_private_details=False) is None
    assert reason({"corpus": "psg"}) is None


@pytest.mark.parametrize(
    "reply",
    [
        "It will come on Friday, between 9 and 5.",
        "The Zorblax X200 costs $49 at Quillmart.",
        "See shop.example.com/returns for the bill.",
        "Sorry, we only ship within France.",
    ],
)
def test_what_is_nobodys_own_is_learned(reader, reply):
    assert reader().reason_to_skip({"utterance": ASKING, "reference": reply}) is None


def test_an_odd_word_is_a_name_if_a_speaker_has_it(reader):
    row = {"utterance": ASKING, "reference": "I see the order of Adeyemi here.", "speaker": "Adeyemi"}
    assert reader().reason_to_skip(row) == "private details"


@pytest.mark.parametrize(
    ("reply", "is_kept"),
    [("Ask Dana at help@acme.com or on 01223 350688.", True), ("We wrote to dana@gmail.com.", False)],
)
def test_the_firms_own_details_can_be_named(reader, reply, is_kept):
    keeping = reader(keep_details=["Dana", "help@acme.com", "01223 350688"])
    assert (keeping.reason_to_skip({"utterance": ASKING, "reference": reply}) is None) == is_kept


@pytest.mark.parametrize("context_dropout", [0, 1])
def test_the_joint_model_learns_a_name_only_in_a_window_that_holds_it(reader, tiny_llama, chats, context_dropout):
    joint = reader(JointReader, base_model=tiny_llama, context_dropout=context_dropout, max_target_tokens=200)
    source = chats([ASKING, "It left today, Priya.", "Thanks.", "Any time."], setting="The customer is Priya.")
    learned = ""
    for instance in joint.read(source):
        labels, parts = instance["labels"].tensor, instance["parts"].tensor
        learned += joint.codec.decode(labels[parts > Part.GIVEN].tolist())
    assert "Any time" in learned
    assert ("priya" in learned.lower()) == (context_dropout == 0)
