"""Registered Models."""

from plan_lcs.models.gpt2 import Gpt2Model, Gpt2Planner, Gpt2Realizer

__all__ = ["Gpt2Model", "Gpt2Planner", "Gpt2Realizer"]
