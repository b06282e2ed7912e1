"""Semantic role labelling."""

from plan_lcs.roles.archive import ArchiveRoleLabeller
from plan_lcs.roles.labeller import Predicate, RoleLabeller, Roles

__all__ = ["ArchiveRoleLabeller", "Predicate", "RoleLabeller", "Roles"]
