import pytest

from plan_lcs import PlanLcsError

BOOKING = ["A table, please.", "For when?", "Tonight.", "Booked."]
PHONE = ["Their number?", "It is 01223 350688."]


@pytest.mark.parametrize("role", ["agent", " AGENT", ["agent", "manager"]])
def test_only_one_roles_replies_are_learned(reader, rows_read, chats, role):
    reader = reader(role=role)
    rows = rows_read(reader, chats(BOOKING))
    assert [(row["reference"], row["history"]) for row in rows] == [("For when?", []), ("Booked.", BOOKING[:2])]
    assert reader.left_out["chats.csv"].counts == {"other role": 1}


def test_an_unknown_role_names_those_there_are(reader, rows_read, chats):
    with pytest.raises(PlanLcsError, match=r"no reply in chats.csv is by 'waiter'. Its roles are 'Agent', 'Customer'"):
        rows_read(reader(role="waiter"), chats(BOOKING))


def test_a_reply_with_a_phone_number_is_named_with_the_switch_that_keeps_it(reader, rows_read, chats, caplog):
    assert len(rows_read(reader(), chats(BOOKING, PHONE))) == 3
    assert (
        "chats.csv: kept 3 pairs, left out 1. Private details: 1 (dialogue 2, turn 0),"
        " dataset_reader.skip_private_details=false keeps them, and dataset_reader.keep_details names the public ones."
    ) in caplog.messages
    keeping = reader(skip_private_details=False)
    assert rows_read(keeping, "chats.csv")[-1]["reference"] == PHONE[1]
    assert str(keeping.left_out["chats.csv"]) == "kept all 4 pairs"


def test_an_empty_turn_and_a_bad_row_are_skipped_and_counted(reader, rows_read, chats):
    with open(chats(BOOKING, ["Hello?", " ", "Anyone?", "Yes."]), "a") as file:
        file.write("3,Customer,Well, then,,bye\n")
    reader = reader()
    assert [row["reference"] for row in rows_read(reader, "chats.csv")] == [*BOOKING[1:], "Yes."]
    left_out = reader.left_out["chats.csv"]
    assert left_out.counts == {"empty turn": 1, "bad row": 1}
    assert "Empty turn: 1 (line 7). Bad row: 1 (line 10: 6 cells under 4 headings." in str(left_out)


@pytest.mark.parametrize(
    ("good", "bad", "options", "stops"),
    [(1, 10, {}, False), (1, 11, {}, True), (15, 11, {}, False), (1, 11, {"max_bad_share": 0.9}, False)],
)
def test_only_many_bad_rows_stop_a_run(reader, rows_read, chats, good, bad, options, stops):
    source = chats(*[BOOKING] * good, [""] * bad)
    if stops:
        with pytest.raises(PlanLcsError, match=r"11 of 15 rows are empty or bad.*max_bad_share.*line 6"):
            rows_read(reader(**options), source)
    else:
        assert len(rows_read(reader(**options), source)) == 3 * good


def test_a_source_of_which_nothing_is_left_says_why(reader, rows_read, chats):
    with pytest.raises(PlanLcsError, match=r"nothing is left to learn from.*Private details: 1"):
        rows_read(reader(), chats(PHONE))
