"""Rows with no name, such as a timetable's, tie several things together at once."""

from core.mapping.paths import Paths
from core.meaning import Related, Set, Step, all_of, conjuncts


def share_rows(meaning: Set, paths: Paths) -> Set:
    """Make the links that enter rows by the same step speak of the same row.

    "Class A has Calculus in which room?" is about one line of the timetable, not two.
    """
    kept: list[Set] = []
    entering: dict[Step, int] = {}
    for part in conjuncts(meaning):
        if isinstance(part, Related) and _enters_row(part.path[0], paths):
            step = part.path[0]
            if step in entering:
                earlier = kept[entering[step]]
                assert isinstance(earlier, Related)
                kept[entering[step]] = Related((step,), all_of(_beyond(earlier), _beyond(part)))
                continue
            entering[step] = len(kept)
        kept.append(part)
    return all_of(*kept) if entering else meaning


def stay_in_row(link: Related, paths: Paths) -> Set:
    """Where the link leaves a row and its target goes straight back in, mean the same row."""
    *before, last = link.path
    if not paths.is_row(last) or not last.forward:
        return link
    back = [
        part for part in conjuncts(link.to) if isinstance(part, Related) and part.path[0] == last.turned()
    ]
    if not back:
        return link
    target = all_of(*(part for part in conjuncts(link.to) if part not in back))
    row = all_of(Related((last,), target), *map(_beyond, back))
    return Related(tuple(before), row) if before else row


def _enters_row(step: Step, paths: Paths) -> bool:
    return not step.forward and paths.is_row(step)


def _beyond(link: Related) -> Set:
    """What the link says of the node after its first step."""
    return Related(link.path[1:], link.to) if link.path[1:] else link.to
