"""Telegram's limits on sending: overall, to one chat, and to one group."""

from collections import deque

from telegram.constants import FloodLimit

MINUTE = 60
MARGIN = 1.05  # messages that leave evenly do not arrive evenly


class Pacer:
    """Says how long to wait. A rate of 0 turns all pacing off."""

    def __init__(self, a_second: int) -> None:
        self._interval = MARGIN / a_second if a_second else 0
        self._next_slot = 0.0
        self._sent: dict[int, deque[float]] = {}  # the chat sent to longest ago comes first

    def chat_delay(self, chat: int, now: float) -> float:
        sent = self._sent.get(chat)
        if not sent:
            return 0
        ready = sent[-1] + 1 / FloodLimit.MESSAGES_PER_SECOND_PER_CHAT
        if chat < 0 and len(sent) == sent.maxlen:
            ready = max(ready, sent[0] + MINUTE)
        return max(0, ready - now)

    def take_slot(self, now: float) -> float:
        slot = max(now, self._next_slot)
        self._next_slot = slot + self._interval
        return slot - now

    def record(self, chat: int, now: float) -> None:
        if not self._interval:
            return
        sent = self._sent.pop(chat, None) or deque(maxlen=FloodLimit.MESSAGES_PER_MINUTE_PER_GROUP)
        sent.append(now)
        self._sent[chat] = sent
        while self._sent[oldest := next(iter(self._sent))][-1] < now - MINUTE:
            del self._sent[oldest]
