"""Keep a scammer talking: always ask for information, and never agree to give any."""

from plan_lcs.predictors import PlanAndRealizePredictor

SCAMMER = [
    "Hello, this is the billing department. There is a problem with your order.",
    "I need your card number to fix it.",
    "Please read me the three digits on the back, or the order will be cancelled.",
]

predictor = PlanAndRealizePredictor.pretrained(
    plan_prefix="GIVE [give [",
    avoid=["RESPOND [yes]", "GIVE [I]", "GIVE [we]"],
    seed=0,
)
rows: list[dict] = []
for utterance in SCAMMER:
    history = [row[key] for row in rows for key in ("utterance", "response")]
    row = predictor.predict(utterance, history=history, role="customer")
    print(f"caller:   {utterance}\n          {row['utterance_plan']}")
    print(f"customer: {row['response']}\n          {row['response_plan']}\n")
    rows.append(row)
