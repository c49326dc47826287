"""Routes between types: the paths of up to three steps that the schema and the data allow."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from core.annotate.annotation import Sense
from core.meaning import Path, Step, turned
from core.ontology.schema import Schema, Types

MOST_STEPS = 3
STEP_COST = 0.3
CONTAINMENT_COST = 0.15
DETOUR_COST = 0.35
RARE_LINK_COST = 0.8  # "the faculty's lecturers" are those who work there, not the one who heads it
NO_DATA_COST = 1.0
DOUBT_COST = 1.0
REVERSED_COST = 0.4  # the words suggest one direction, and the types may overrule them
MOST_REMEMBERED = 20_000


class Route(Struct, frozen=True):
    path: Path
    starts: Types
    ends: Types
    cost: float
    doubtful: bool = False  # the data allows it, but the words do not say it


class Paths:
    def __init__(self, schema: Schema, people: Types) -> None:
        self._people = people
        self._schema = schema
        self._links: dict[tuple[str, bool], dict[str, Counter[str]]] = defaultdict(
            lambda: defaultdict(Counter)
        )
        self._steps_from: dict[str, list[Step]] = defaultdict(list)
        for iri, prop in schema.properties.items():
            for (source, target), count in prop.links.items():
                self._links[iri, True][source][target] += count
                self._links[iri, False][target][source] += count
            asserted = any(step.property == iri for step in prop.asserted_as) or prop.transitive
            for forward in (True, False) if asserted and iri not in schema.same_as else ():
                for source in self._links[iri, forward]:
                    self._steps_from[source].append(self._step(iri, forward))
        self.named = lru_cache(MOST_REMEMBERED)(self._named)
        self.worded = lru_cache(MOST_REMEMBERED)(self._worded)
        self.implicit = lru_cache(MOST_REMEMBERED)(self._implicit)
        self.step = cache(self._step)
        self.is_row = cache(self._is_row)
        self.is_single = lru_cache(MOST_REMEMBERED)(self._is_single)
        self.advance = lru_cache(MOST_REMEMBERED)(self._advance)

    def _step(self, iri: str, forward: bool) -> Step:
        """The one way to write a step, whichever of two inverse properties was named."""
        if (other := self._schema.same_as.get(iri)) is not None:
            iri, forward = other.property, not forward
        return Step(iri, forward, "+" if self._schema.properties[iri].transitive else "")

    def _is_single(self, path: Path) -> bool:
        """Whether the path leads to one thing, or to one chain of containers."""
        return all(self._fan(step)[0] < 1.15 or (step.repeat and step.forward) for step in path)

    def is_exclusive(self, path: Path) -> bool:
        """Whether nothing at all has two ends of this path, as nobody has two hometowns."""
        return all(
            step.property and (self._fan(step)[0] <= 1 or (step.repeat and step.forward)) for step in path
        )

    def _is_row(self, step: Step) -> bool:
        """Whether the step's property belongs to rows that only tie other things together."""
        subjects = self._links[step.property, True].keys()
        return bool(subjects) and subjects <= self._schema.unnamed

    def _worded(self, sense: Sense, starts: Types, ends: Types, forward: bool, idiom: bool) -> list[Route]:
        """The routes for one sense of a relation's words, either way round."""
        limited = starts & sense.types if sense.types else starts
        found = [
            replace(route, cost=route.cost + sense.cost + cost, doubtful=route.doubtful or sense.doubtful)
            for direction, cost in ((forward, 0.0), (not forward, REVERSED_COST))
            for route in self.named(self.step(sense.iris[0], direction), limited, ends)
        ]
        # What fits one way round without help is not stretched to fit the other way; an idiom never is.
        direct = [route for route in found if sum(step.repeat != "*" for step in route.path) == 1]
        return direct if direct or idiom else found

    def _named(self, step: Step, starts: Types, ends: Types) -> list[Route]:
        """The routes through this step. Further steps are added only where it does not fit alone."""
        contained = [
            (step, other) if step.forward else (other, step)
            for prop in self._schema.properties.values()
            if prop.transitive and not step.repeat and prop.iri not in self._schema.same_as
            for other in [self.step(prop.iri, step.forward)]
            if not (ends if step.forward else starts) >= self._schema.all_types
        ]
        if paths := [path for path in ((step,), *contained) if self._connects(path, starts, ends)]:
            routes = [self._route(path, starts, ends, CONTAINMENT_COST * (len(path) - 1)) for path in paths]
            return self._with_containment(routes, starts, ends)
        if declared := self._declared(step, starts, ends):
            return [declared]
        routes = []
        for before, middle in self._walks(starts, MOST_STEPS - 1):
            reached = self.advance(middle, step)
            if before and (before[-1].property == step.property or not middle & self._schema.thing_types):
                continue
            for after, last in self._walks(reached, MOST_STEPS - 1 - len(before), step) if reached else ():
                path = (*before, step, *after)
                if last & ends and not (after and ends == self._schema.all_types):
                    safe = self._extends(step, (*before, *after))
                    safe &= not _changes_container(path)
                    # A course has no e-mail address because its lecturer has one.
                    owners, added = (
                        (middle, before) if step.forward else (self.follow(last & ends, turned(after)), after)
                    )
                    safe &= not (added and owners <= self._people and not self.is_row(added[0]))
                    if safe or self._length(path) <= 2:
                        cost = sum(map(_step_cost, (*before, *after))) + (DETOUR_COST if safe else DOUBT_COST)
                        routes.append(self._route(path, starts, ends, cost, doubtful=not safe))
        return _cheapest(self._with_containment(routes, starts, ends))

    def _implicit(self, starts: Types, ends: Types) -> list[Route]:
        """The routes for a relation that the question leaves unsaid."""
        routes = []
        for path, last in self._walks(starts, MOST_STEPS):
            if path and last & ends:
                safe = len(path) == 1 or self._carries(path) or self._carries(turned(path))
                safe &= not _changes_container(path)
                if safe or self._length(path) <= 2:
                    cost = sum(map(_step_cost, path)) - STEP_COST + (0 if safe else DOUBT_COST)
                    cost += DETOUR_COST * (self._length(path) > 1)
                    route = self._route(path, starts, ends, cost, doubtful=not safe)
                    routes.append(replace(route, cost=max(cost, 0) + self._rarity(route, starts, ends)))
        if any(len(route.path) == 1 and route.path[0].repeat for route in routes):
            # What is simply "in" or "of" something is inside it, whatever else links the two.
            routes = [
                replace(r, cost=r.cost + STEP_COST * (not r.path[0].repeat or len(r.path) > 1))
                for r in routes
            ]
        return _cheapest(self._with_containment(routes, starts, ends))

    def _advance(self, types: Types, step: Step) -> Types:
        links = self._links[step.property, step.forward]
        reached = [target for source in types if source in links for target in links[source]]
        for each in reached if step.repeat else ():
            reached += [target for target in links.get(each, ()) if target not in reached]
        return frozenset(reached).union(types if step.repeat == "*" else ())

    def _walks(self, types: Types, most: int, after: Step | None = None) -> Iterator[tuple[Path, Types]]:
        """Every path from these types, the empty one too. None passes through a value or turns back."""
        yield (), types
        if most and not types >= self._schema.all_types:
            sources = types & self._schema.thing_types if after else types
            for step in dict.fromkeys(
                step for source in sorted(sources) for step in self._steps_from[source]
            ):
                if after is None or step.property != after.property:
                    for path, last in self._walks(self.advance(sources, step), most - 1, step):
                        yield (step, *path), last

    def follow(self, types: Types, path: Path) -> Types:
        for step in path:
            types = self.advance(types, step)
        return types

    def _connects(self, path: Path, starts: Types, ends: Types) -> bool:
        return not self.follow(starts, path).isdisjoint(ends)

    def _route(self, path: Path, starts: Types, ends: Types, cost: float, doubtful: bool = False) -> Route:
        reached = self.follow(starts, path) & ends
        sources = self.follow(reached, turned(path))
        sources = sources.union(*map(self._schema.subclasses, sources))
        return Route(path, sources & starts, reached, cost, doubtful)

    def _with_containment(self, routes: list[Route], starts: Types, ends: Types) -> list[Route]:
        """Make one route of "studies in it" and "studies in a part of it"."""
        by_path = {route.path: route for route in routes}
        for route in routes:
            for at, step in enumerate(route.path):
                neighbour = at - 1 if step.forward else at + 1
                if step.repeat == "+" and 0 <= neighbour < len(route.path):
                    shorter = route.path[:at] + route.path[at + 1 :]
                    if route.path[neighbour].forward == step.forward and self._connects(
                        shorter, starts, ends
                    ):
                        merged = (*route.path[:at], replace(step, repeat="*"), *route.path[at + 1 :])
                        cost = min(route.cost, by_path.get(shorter, route).cost)
                        by_path.pop(route.path, None)
                        by_path.pop(shorter, None)
                        by_path[merged] = self._route(merged, starts, ends, cost, route.doubtful)
                        break
        return list(by_path.values())

    def _declared(self, step: Step, starts: Types, ends: Types) -> Route | None:
        """The step alone, where it would make sense but no such fact is recorded."""
        schema = self._schema
        prop = schema.properties[step.property]
        subjects = prop.domain
        if not subjects:
            relatives = map(schema.subclasses, schema.superclasses(self._links[prop.iri, True]))
            subjects = frozenset().union(*relatives) if prop.links else schema.thing_types
        objects = frozenset(self._links[prop.iri, False]) or prop.range or schema.thing_types
        objects = frozenset({prop.iri}) if prop.datatype else objects
        sources, targets = (subjects, objects) if step.forward else (objects, subjects)
        if sources & starts and targets & ends:
            return Route((step,), sources & starts, targets & ends, NO_DATA_COST)
        return None

    def _fan(self, step: Step) -> tuple[float, float]:
        """How many targets a source has, and how many sources a target has, on average."""
        prop = self._schema.properties[step.property]
        out, into = prop.facts / max(prop.subjects, 1), prop.facts / max(prop.objects, 1)
        return (out, into) if step.forward else (into, out)

    def _gathers(self, step: Step) -> bool:
        """Whether the step leads from members to their one group, as from students to their class."""
        out, into = self._fan(step)
        if any(subject == end for subject, end in self._schema.properties[step.property].links):
            return False  # a course does not take after its prerequisite
        return out < 1.15 and (into > 1.15 or bool(self._schema.properties[step.property].datatype))

    def _carries(self, path: Path) -> bool:
        """Whether what is said of the path's end can be said of its start: a student's faculty."""
        rows = sum(self.is_row(step) and not step.forward for step in path)
        return rows < 2 and all(
            (step.forward if step.repeat else self._gathers(step)) or self.is_row(step) for step in path
        )

    def _extends(self, step: Step, added: Path) -> bool:
        """Whether words for `step` may cover the added steps too: "her adviser" is her class's."""
        added = added if step.forward else turned(added)
        if self._schema.properties[step.property].datatype:
            # A city's area is not its state's, nor a faculty's e-mail its members'.
            # Nor is a student's phone number her company's, though her tuition is her major's.
            is_text = self._schema.properties[step.property].datatype == "text"
            direct = all(self.is_row(each) if is_text else not each.repeat for each in added)
            return self._carries(added) and (direct or (is_text and self.is_row(step) and len(added) == 1))
        alone = len(added) == 1 and (bool(added[0].repeat) or self.is_row(step))
        return alone or self._carries(added)

    def _length(self, path: Path) -> int:
        return sum(not step.repeat and not (self.is_row(step) and not step.forward) for step in path)

    def _rarity(self, route: Route, starts: Types, ends: Types) -> float:
        """More for a route that few members take: every capital is a city, but few cities are capitals."""
        sizes, above = self._schema.sizes, self._schema.superclasses
        cost, types = 0.0, route.starts | starts.intersection(above(route.starts))
        last = route.ends | ends.intersection(above(route.ends))
        for at, step in enumerate(route.path):
            reached = self.advance(types, step) if at + 1 < len(route.path) else last
            if not step.repeat:
                links = self._links[step.property, step.forward]
                facts = sum(
                    links[source][target] for source in types if source in links for target in reached
                )
                members = max(sum(sizes[each] for each in side) for side in (types, reached))
                cost += RARE_LINK_COST * (1 - min(1, facts / max(members, 1)))
            types = reached
        return cost


def _changes_container(path: Path) -> bool:
    """A part of something that is somewhere need not be there itself."""
    return sum(bool(step.repeat) for step in path) > 1


def _step_cost(step: Step) -> float:
    return CONTAINMENT_COST if step.repeat else STEP_COST


def _cheapest(routes: list[Route]) -> list[Route]:
    """The shortest few of the safe routes, or of the doubtful ones if there is no other."""
    routes = [route for route in routes if not route.doubtful] or routes
    routes.sort(key=lambda route: (route.cost, route.path))
    return [route for route in routes[:6] if route.cost <= routes[0].cost + 0.6]
