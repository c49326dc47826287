"""Slowing a user who sends too much."""

MINUTE = 60


class FloodGate:
    """Each user may send a minute's allowance at once, and after that only as fast as it refills."""

    def __init__(self, a_minute: int) -> None:
        self._interval = MINUTE / a_minute if a_minute else 0
        self._refilled_at: dict[int, float] = {}
        self._told: dict[int, set[str]] = {}
        self._swept_at = 0.0

    def delay(self, user: int, now: float, weight: int = 1) -> float:
        """Count a message as so many, and say for how many seconds it must wait."""
        if now - self._swept_at > MINUTE:
            self._refilled_at = {known: at for known, at in self._refilled_at.items() if at > now}
            self._told = {known: told for known, told in self._told.items() if known in self._refilled_at}
            self._swept_at = now
        self._refilled_at[user] = max(self._refilled_at.get(user, now), now) + weight * self._interval
        return max(0, round(self._refilled_at[user] - now - MINUTE, 3))

    def is_slowed(self, user: int) -> bool:
        return user in self._told

    def is_news(self, user: int, notice: str) -> bool:
        """True once for each notice, until the user has calmed down."""
        told = self._told.setdefault(user, set())
        news = notice not in told
        told.add(notice)
        return news
