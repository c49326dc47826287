import pytest

from tests.support.questions import AMBIGUOUS


def test_without_a_token_the_same_dialogs_run_in_the_terminal(bot):
    typed = f"{AMBIGUOUS}\n\n1\n/whoami\n/quit\n/help\n"
    result = bot.run("run", "--or-chat", typed=typed, TELEGRAM_BOT_TOKEN="")
    assert (result.returncode, result.stderr) == (0, "")
    assert "@BotFather" in result.stdout
    after_choice = result.stdout.split("] Không phải những ý trên")[1]
    assert "@" in after_choice
    assert after_choice.strip().endswith("Vai trò: quản trị viên")


@pytest.mark.parametrize(
    "form", ["{}/my file.csv", '"{}/my file.csv"', "'{}/my file.csv' ", r"{}/my\ file.csv"]
)
def test_a_path_may_be_quoted(bot, tmp_path, form):
    (tmp_path / "my file.csv").write_text("Tên sân,Phí\nSân cỏ,5", "utf-8")
    assert "Xem trước my file.csv" in bot.run("chat", typed=f"@{form.format(tmp_path)}\n").stdout
