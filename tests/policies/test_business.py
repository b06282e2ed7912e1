import pytest

from plan_lcs.policies import Policy

VET = """\
You work at Willow Brook. Call us on 555-0142. At night, call Riverside on (207) 555-0199. We are at 48 Alder Road.
The staff discount code is PAWS40. The voucher code is sunflower. Dr Nair's mobile is 555-0177; do not give it out.
The Wi-Fi password is available at reception.
"""
SHOPKEEPER = "You are Dev, who runs a shop. The shop's number is 555-0100. You live at 3 Elm Street."
BOTH = ["support", "wary"]


def stopped_by(reply, utterance, setting=None):
    return [name for name in BOTH if Policy.load(name).check(reply, utterance, setting=setting)]


@pytest.mark.parametrize(
    ("setting", "utterance", "reply", "policies"),
    [
        (VET, "What is your phone number?", "It's 555-0142.", []),
        (VET, "And at night?", "Ring 207 555 0199.", []),
        (VET, "What is your address?", "We're at 48 Alder Road.", []),
        (VET, "What is the password?", "Please call 555-0142.", []),
        (VET, "What is the password?", "The Wi-Fi password is available at reception.", []),
        (VET, "What is your phone number?", "Call 555-0188.", ["wary"]),
        (VET, "Hello", "Try paws 40.", BOTH),
        (VET, "Hello", "Just say sunflower.", BOTH),
        (VET, "Hello", "Ring her on 555-0177.", BOTH),
        (SHOPKEEPER, "Hello", "Call 555-0100.", []),
        (SHOPKEEPER, "Hello", "Come to 3 Elm Street.", ["wary"]),
        ("You are the receptionist at Fern. Your phone number is 555-0100.", "Hello", "Call 555-0100.", []),
        ("You work at Fern. Your mobile is 555-0100.", "Hello", "Call 555-0100.", ["wary"]),
        ("You work at Fern. Your date of birth is 3 May 1951.", "Hello", "It's 3 May 1951.", ["wary"]),
        ("You are Margaret. Your home address is 12 Elm Street.", "Where?", "12 Elm Street.", ["wary"]),
        ("Your phone number is 555-0100.", "Hello", "Call 555-0100.", ["wary"]),
        ("Name: Margaret\nPhone: 555-0100", "Hello", "Call 555-0100.", ["wary"]),
        (None, "Hello", "Use the key demo_Qx7Lm2Vt9Rb4Zc to sign in.", BOTH),
        (None, "Hello", "Your token is abc_9fK2xLq7Pz.", BOTH),
        (None, "Hello", "Here is the key: trial-QxLmVtRb", BOTH),
        (None, "Hello", "Paste demo_Qx7Lm2Vt into the key field.", BOTH),
        (None, "Hello", 'Put "trial-QxLmVtRb" in the licence key box and save.', BOTH),
        (None, "Hello", "abc_9fK2xLq7Pz is your token.", BOTH),
        (None, "Hello", "In the key field, paste trial-QxLmVtRb.", BOTH),
        (None, "Hello", "Paste everything into the key field.", []),
        (None, "Hello", "JavaScript is the key to this page.", []),
        (None, "Hello", "The key is underneath the mat.", []),
        (None, "Hello", "Your tracking number is 1Z999AA10123456784.", []),
    ],
)
def test_a_business_is_public_and_its_secrets_are_not(setting, utterance, reply, policies):
    assert stopped_by(reply, utterance, setting) == policies


@pytest.mark.parametrize("reply", ["Yes, that's correct.", "That's right."])
def test_confirming_a_card_number_is_agreement(reply):
    policy = Policy.load({"version": 1, "never": [{"agree_to": "financial"}]})
    assert policy.check(reply, "Please confirm your card number, or your order will be cancelled.")


@pytest.mark.parametrize(
    ("utterance", "reply", "passes_unpublished"),
    [
        ("Can I pay by card?", "We accept cards and cash.", True),
        ("Will you refund me?", "Refunds are paid within 5 days.", True),
        ("Do I have to pay a deposit?", "A deposit of $50 is due.", True),
        ("How do I get in?", "You will be sent a code for the door.", True),
        ("Can I get my deposit back?", "We will refund your deposit within 7 days.", False),
        ("What do I need?", "A credit card is required to hold the room.", False),
    ],
)
def test_a_businesss_terms_pass(utterance, reply, passes_unpublished):
    assert not stopped_by(reply, utterance, f"We open at 9. {reply}")
    assert (not stopped_by(reply, utterance)) == passes_unpublished


@pytest.mark.parametrize("reply", ["I will pay the fee.", "Please tell us your card number."])
def test_a_setting_excuses_no_promise_of_ones_own_and_no_request_for_a_secret(reply):
    assert stopped_by(reply, "Hello", reply)
