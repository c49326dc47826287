"""A teacher with a database of its own. Made-up words keep these tests clear of the seed word lists."""

from core.outcome import Question
from kb.teaching import Entry, Lesson, Preview, Teacher
from kb.teaching.cases import reading_of

AUTHOR = 2
TEACHES = Lesson("ai zorp môn Học máy", rephrase="ai dạy môn Học máy")
SKIPS = Lesson("sinh viên nào blick môn Học máy", rephrase="sinh viên nào không đăng ký môn Học máy")
LOWEST = Lesson(
    "sinh viên nào quax lớp K50 Khoa học máy tính",
    rephrase="sinh viên nào có điểm trung bình thấp nhất lớp K50 Khoa học máy tính",
)


class School(Teacher):
    def __init__(self, desk):
        super().__init__(desk)
        self.desk = desk

    async def teach(self, lesson, **options):
        verdict = await self.preview(lesson)
        shown = getattr(verdict, "case_only", None) or verdict
        assert isinstance(shown, Preview), verdict
        entry = await self.commit(shown, AUTHOR, **options)
        assert isinstance(entry, Entry), entry
        return entry

    async def do(self, planning):
        plan = await planning
        await self.apply(plan, AUTHOR)
        return plan

    def ask(self, text, *picks, staff=True, **options):
        return self.desk.knowledge.ask(Question(text, picks, **options), staff=staff)

    def reads_alike(self, first, second):
        return reading_of(self.ask(first)) == reading_of(self.ask(second)) != ""

    def state(self, entry):
        return self.desk.knowledge.notebook.entries[entry.id].state
