"""The errors and warnings that are the user's to act on."""

__all__ = ["PlanLcsError"]


class PlanLcsError(ValueError):
    """A problem with the user's input or set-up. Its message names the place, the cause and the way out."""
