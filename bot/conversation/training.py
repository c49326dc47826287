"""Training recall, which a question waits for if written answers would otherwise be missed."""

from bot.conversation.app import App
from kb.teaching import Teacher


async def retrain(app: App) -> None:
    async with app.training:
        facts = app.knowledge.facts
        await Teacher(app).retrain()
        app.trained_on = facts


async def recall_ready(app: App) -> None:
    """It waits only after a start or new data. After a lesson, the old model answers meanwhile."""
    knowledge = app.knowledge
    if app.trained_on is not knowledge.facts and (knowledge.facts.data.written or knowledge.notebook.written):
        await retrain(app)
