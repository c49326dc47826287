"""What was staff-only stays so when the next file calls it something else."""

import pytest

from tests.support.office import office, save
from tests.support.process import ADMIN

STUDENT = 777
HEADERS = ["Tên thiết bị", "Hãng", "Vị trí", "Giá mua"]
SECRET = "7654"


def equipment(sheet="Thiết bị", headers=HEADERS):
    rows = [["Máy chiếu", "Sony", "Kho A", 7654, 7654], ["Máy in", "Canon", "Kho B", 1234, 1234]]
    return {sheet: [headers, *(row[: len(headers)] for row in rows)]}


def renamed(header):
    return [*HEADERS[:-1], header]


async def toggle(talk, *labels):
    screen = await talk.say(ADMIN, "/privacy")
    for label in labels:
        screen = await talk.press(ADMIN, screen, label)


async def card(talk):
    return (await talk.say(STUDENT, "Máy chiếu là gì?")).text


RENAMINGS = [
    equipment(headers=renamed("Nguyên giá")),
    equipment(headers=[*HEADERS, "Giá mới"]),
    equipment("Tài sản"),
    equipment("Tài sản", renamed("Nguyên giá")),
    equipment("Assets", ["Name", "Maker", "Place", "Cost"]),
]


@pytest.mark.parametrize("sheets", RENAMINGS)
@pytest.mark.parametrize("hide", ["👁 Giá mua", "Hide the whole list"])
@pytest.mark.parametrize("way", ["upload", "disk", "while stopped"])
async def test_what_an_admin_hid_stays_hidden(tmp_path, sheets, hide, way):
    path = save(tmp_path / "kho.xlsx", equipment())
    async with office(tmp_path, path) as talk:
        assert SECRET in await card(talk)
        await toggle(talk, "Thiết bị", hide)
        if way == "upload":
            await talk.publish("kho.xlsx", sheets)
        else:
            save(path, sheets)
        if way == "disk":
            await talk.watch()
        assert SECRET not in await card(talk)
    async with office(tmp_path, path) as talk:
        assert SECRET not in await card(talk)
        await talk.watch()
        assert SECRET not in await card(talk)


async def test_only_the_doubtful_column_is_held_until_it_is_opened(tmp_path):
    async with office(tmp_path) as talk:
        await talk.publish("kho.xlsx", equipment())
        await toggle(talk, "Thiết bị", "👁 Giá mua")
        for sheet, header in (("Tài sản", "Nguyên giá"), ("Máy móc", "Trị giá")):
            preview = await talk.send("kho.xlsx", equipment(sheet, renamed(header)))
            assert f"until you open them in /privacy: {header}\n" in preview.text
            await talk.press(ADMIN, preview, "Put it live")
            assert "Sony" in await card(talk) and SECRET not in await card(talk)
        await toggle(talk, "Máy móc", "🔒 Trị giá")
    async with office(tmp_path) as talk:
        assert SECRET in await card(talk)


async def test_a_copy_that_is_served_beside_the_list_hides_the_same(tmp_path):
    async with office(tmp_path, save(tmp_path / "kho.xlsx", equipment())) as talk:
        await toggle(talk, "Thiết bị", "👁 Giá mua")
        assert "• Tài sản: Giá mua" in (await talk.send("mới.xlsx", equipment("Tài sản"))).text
        other = await talk.send("Sân.csv", "Tên sân,Phí\nSân cỏ,5\nSân đất,3")
        assert "/privacy" not in other.text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (equipment(headers=renamed("Phụ cấp")), equipment(headers=renamed("PC"))),
        (equipment("Vi phạm", ["Tên", *HEADERS[1:]]), equipment("Tháng chín", ["Tên", *HEADERS[1:]])),
    ],
)
async def test_what_was_hidden_by_default_stays_hidden(tmp_path, before, after):
    async with office(tmp_path) as talk:
        for sheets in (before, after):
            await talk.publish("kho.xlsx", sheets)
            assert SECRET not in await card(talk)


async def test_a_new_work_column_of_staff_is_open(tmp_path):
    async with office(tmp_path) as talk:
        await talk.publish("Giảng viên.csv", "Họ tên,Email,Lương\nLê Văn An,a@x.vn,5")
        preview = await talk.send("Giảng viên.csv", "Họ tên,Email,Bộ môn\nLê Văn An,a@x.vn,Toán")
        assert "Nothing is staff-only" in preview.text


async def test_an_ontology_that_moves_to_another_namespace(tmp_path):
    def ontology(prefix):
        return f"""@prefix : <{prefix}> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
            :a a :Device; rdfs:label "Máy chiếu"; :cost 7654; :maker "Sony" ."""

    async with office(tmp_path, save(tmp_path / "a.ttl", ontology("urn:old:"))) as talk:
        await toggle(talk, "evice", "👁 cost")
        await talk.publish("a.ttl", ontology("urn:new:"))
        assert "Sony" in await card(talk) and SECRET not in await card(talk)
