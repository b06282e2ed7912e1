"""Drafts an answer to the first turn of each ticket. Run it in this folder."""

import helpdesk  # noqa: F401 - registers the format and the planner

from plan_lcs.corpora import read_rows
from plan_lcs.predictors import PlanAndRealizePredictor

predictor = PlanAndRealizePredictor.pretrained(symbolic_planner="helpdesk", plan_prefix="GIVE [give [", seed=1)
openings = [row for row in read_rows("support.tickets") if row["turn"] == 0]
for row in predictor.predict_batch_json(openings):
    print(row["dialogue_id"], row["utterance_plan"], row["response"], sep="\t")
