"""A triadic context with its equal elements merged."""

from conlat.theories.triadic.axes import FIELDS
from conlat.theories.triadic.context import TriadicContext


class Clarified(TriadicContext):
    """A context in which each group of equal elements goes by the name of its first.

    Attributes
    ----------
    merged_objects, merged_attributes, merged_conditions
        For each group of several, all their names, by the first.
    """

    def __init__(self, context: TriadicContext) -> None:
        classes = [context.classes(field) for field in FIELDS]
        firsts = context.subcontext(*([group[0] for group in groups] for groups in classes))
        super().__init__(firsts.relation, *firsts.axes)
        self.merged_objects, self.merged_attributes, self.merged_conditions = (
            {group[0]: group for group in groups if len(group) > 1} for groups in classes
        )
