"""Importing this module registers everything with AllenNLP."""

import plan_lcs.models.trainer
import plan_lcs.predictors
import plan_lcs.roles.model
import plan_lcs.roles.reader  # noqa: F401
