"""Training recall, which only a question that the facts leave open ever waits for."""

from bot.conversation.app import App
from kb.teaching import Teacher


async def retrain(app: App) -> None:
    async with app.training:
        facts = app.knowledge.facts
        await Teacher(app).retrain()
        app.trained_on = facts


def is_untrained(app: App) -> bool:
    """Only after a start or new data. After a lesson, the old model answers meanwhile."""
    knowledge = app.knowledge
    has_written = knowledge.facts.data.written or knowledge.notebook.written
    return bool(has_written) and app.trained_on is not knowledge.facts
