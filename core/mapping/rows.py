"""Rows with no name, such as a timetable's, tie several things together at once."""

from msgspec.structs import replace

from core.mapping.paths import Paths
from core.meaning import Asked, Ranked, Related, Set, Step, all_of, beyond, conjuncts


def share_rows(meaning: Set, paths: Paths) -> Set:
    """Make the links that enter rows by the same step speak of the same row.

    "Class A has Calculus in which room?" is about one line of the timetable, not two.
    """
    if isinstance(meaning, Asked):
        return replace(meaning, part=share_rows(meaning.part, paths))
    if isinstance(meaning, Ranked):
        return replace(meaning, of=share_rows(meaning.of, paths))
    kept: list[Set] = []
    entering: dict[Step, int] = {}
    for part in conjuncts(meaning):
        if isinstance(part, Related) and _enters_row(part.path[0], paths):
            step = part.path[0]
            if step in entering:
                earlier = kept[entering[step]]
                assert isinstance(earlier, Related)
                kept[entering[step]] = Related((step,), all_of(beyond(earlier), beyond(part)))
                continue
            entering[step] = len(kept)
        kept.append(part)
    return all_of(*kept) if entering else meaning


def rank_rows(meaning: Set, paths: Paths) -> Set:
    """ "The room with the highest bill in May" ranks May's rows, not every row of the rooms that have one."""
    if not isinstance(meaning, Ranked) or not meaning.path or not _enters_row(step := meaning.path[0], paths):
        return meaning
    rows = [part for part in conjuncts(meaning.of) if isinstance(part, Related) and part.path[0] == step]
    if not rows:
        return meaning
    others = all_of(*(part for part in conjuncts(meaning.of) if part not in rows))
    if meaning.counting is not None:  # count only the rows that the question speaks of
        onward = Related(meaning.path[1:], meaning.counting) if meaning.path[1:] else meaning.counting
        return replace(meaning, path=(step,), counting=all_of(onward, *map(beyond, rows)))
    field = all_of(*map(beyond, rows), Related((step.turned(),), others))
    return Related((step,), replace(meaning, of=field, path=meaning.path[1:]))


def stay_in_row(link: Related, paths: Paths) -> Set:
    """Where the link leaves a row and its target goes straight back in, mean the same row."""
    before, last = link.path[:-1], link.path[-1]
    if not paths.is_row(last) or not last.forward:
        return link
    back = [
        part for part in conjuncts(link.to) if isinstance(part, Related) and part.path[0] == last.turned()
    ]
    if not back:
        return link
    target = all_of(*(part for part in conjuncts(link.to) if part not in back))
    row = all_of(Related((last,), target), *map(beyond, back))
    return Related(before, row) if before else row


def _enters_row(step: Step, paths: Paths) -> bool:
    return not step.forward and paths.is_row(step)
