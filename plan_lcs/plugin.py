"""Importing this module registers everything with AllenNLP."""

import plan_lcs.knowledge.checker
import plan_lcs.models.optimizer
import plan_lcs.models.trainer
import plan_lcs.predictors
import plan_lcs.roles.model
import plan_lcs.roles.reader
import plan_lcs.tagging.model
import plan_lcs.tagging.planner  # noqa: F401
from plan_lcs.archives import lift_limits
from plan_lcs.compat import after_loading, after_training
from plan_lcs.models.summary import show_summary

after_training(show_summary)
after_loading(lift_limits)
