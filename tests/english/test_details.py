import random

import pytest

from plan_lcs.english.details import find_details, ungiven_details


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("See https://www.Example.com/pay/.", [("link", "https://www.Example.com/pay/", "example.com/pay")]),
        ("Go to bit.ly/3xYz now", [("link", "bit.ly/3xYz", "bit.ly/3xyz")]),
        ("Write to Ann.Lee@example.org!", [("email", "Ann.Lee@example.org", "ann.lee@example.org")]),
        ("(hxxp://evil[.]com)", [("link", "hxxp://evil[.]com", "evil.com")]),
        ("hXXps[://]www(.)evil[.]com/a[.]php.", [("link", "hXXps[://]www(.)evil[.]com/a[.]php", "evil.com/a.php")]),
        ("hxxps[:]//203.0.113[.]7/in", [("link", "hxxps[:]//203.0.113[.]7/in", "203.0.113.7/in")]),
        ("It was pay[dot]top all along", [("link", "pay[dot]top", "pay.top")]),
        ("From:<ann[@]evil{.}org>", [("email", "ann[@]evil{.}org", "ann@evil.org")]),
        ("He left[.]Nobody came (at) noon", []),
        ("Call 555-0100.", [("phone", "555-0100", "5550100")]),
        ("5 5 5 0 1 0 0", [("phone", "5 5 5 0 1 0 0", "5550100")]),
        ("five five five oh one double zero", [("phone", "five five five oh one double zero", "5550100")]),
        ("It is (415) 555-0100", [("phone", "(415) 555-0100", "4155550100")]),
        ("+44 20 7946 0958", [("phone", "+44 20 7946 0958", "442079460958")]),
        ("4111 1111 1111 1111 123", [("card", "4111 1111 1111 1111", "4" + "1" * 15), ("number", "123", "123")]),
        ("1234-5678-9012-3456", [("number", "1234-5678-9012-3456", "1234567890123456")]),
        ("GB82 WEST 1234 5698 7654 32 is mine", [("iban", "GB82 WEST 1234 5698 7654 32", "gb82west12345698765432")]),
        ("12 Mill Road, CB1 2AB", [("street", "12 Mill Road", "12 mill rd"), ("postcode", "CB1 2AB", "cb12ab")]),
        ("i live at 9 elm st", [("street", "9 elm st", "9 elm st")]),
        ("Austin, TX 78701", [("postcode", "78701", "78701")]),
        ("a 20 minute drive", [("number", "20", "20")]),
        ("$1.00, 1 or one", [("amount", "$1.00", "1"), ("number", "1", "1"), ("number", "one", "1")]),
        ("£2.5m or fifty cents", [("amount", "£2.5m", "2500000"), ("amount", "fifty cents", "0.5")]),
        ("one million two thousand and six", [("number", "one million two thousand and six", "1002006")]),
        ("At 6:00 p.m. on the 3rd", [("number", "6:00 p.m.", "6"), ("number", "3rd", "3")]),
        ("half past six", [("number", "half past six", "6:30")]),
        ("2019-03-14", [("number", "2019", "2019"), ("number", "03", "3"), ("number", "14", "14")]),
        ("PIN 0042", [("number", "0042", "0042")]),
        (
            "Tulip42, AB-1234, 5kg",
            [("code", "Tulip42", "tulip42"), ("code", "AB-1234", "ab1234"), ("number", "5", "5")],
        ),
        ("Just one ticket", [("number", "one", "1")]),
        ("No one wants the red one, or one of those. First, wait a second.", []),
        ("That is fine.it works, e.g. here.Thanks", []),
    ],
)
def test_details(text, found):
    assert [(detail.kind, detail.text, detail.value) for detail in find_details(text)] == found


@pytest.mark.parametrize(
    ("text", "given", "ungiven"),
    [
        ("6pm, 6:00 p.m. or six", "We close at 6 pm.", []),
        ("6 pm", "at six", []),
        ("6:30 pm", "18:30", []),
        ("18:30", "6.30pm", []),
        ("6 am", "6 pm", ["6 am"]),
        ("$15", "15 dollars", []),
        ("the 3rd", "March 3", []),
        ("the 1st", "the first", []),
        ("5 or $50", "$150", ["5", "$50"]),
        ("555-0100", "+1 415 555 0100", []),
        ("+44 20 7946 0958", "020 7946 0958", []),
        ("555-0101", "555-0100", ["555-0101"]),
        ("12 Mill Rd", "12 Mill Road", []),
        ("12 Hill Road", "12 Mill Road", ["12 Hill Road"]),
        ("example.com", "https://example.com/help", []),
        ("example.com/pay", "example.com", ["example.com/pay"]),
        ("tulip42", "Tulip 42", []),
        ("12", "1 2", ["12"]),
    ],
)
def test_ungiven(text, given, ungiven):
    assert [detail.text for detail in ungiven_details(text, given)] == ungiven


def test_any_text_gives_details_in_order_and_apart():
    pieces = [*"019 .,-:$(@/+", "one", " hundred", "pm", "a.com", " Mill Road", "٣", "²", "ſix", "fıve", "k", "GB82"]
    generator = random.Random(0)
    for _ in range(500):
        text = "".join(generator.choices(pieces, k=25))
        details = find_details(text)
        edges = [edge for detail in details for edge in detail.span]
        assert edges == sorted(edges)
        assert all(text[slice(*detail.span)] == detail.text for detail in details)
        assert not ungiven_details(text, text)


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        ("Ask desk@shop.claims or www.shop.help/me.", ["desk@shop.claims", "www.shop.help/me"]),
        ("See parcel-fee.sbs, a.co.za and post.bond/x", ["parcel-fee.sbs", "a.co.za", "post.bond/x"]),
        ("Go to bank.support now", ["bank.support"]),
        ("Done.Call me. it is sent.read this. PAY THE FEE.CALL ME. ok.now what", []),
        ("Open invoice.zip, notes.txt or a.nosuchending/x", []),
    ],
)
def test_an_address_has_a_public_suffix_and_is_no_missing_space(text, addresses):
    assert [one.text for one in find_details(text) if one.kind in ("link", "email")] == addresses
