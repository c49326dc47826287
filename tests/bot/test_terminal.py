from tests.support.questions import AMBIGUOUS


def test_without_a_token_the_same_dialogs_run_in_the_terminal(bot):
    typed = f"{AMBIGUOUS}\n\n1\n/whoami\n/quit\n/help\n"
    result = bot.run("run", "--or-chat", typed=typed, TELEGRAM_BOT_TOKEN="")
    assert (result.returncode, result.stderr) == (0, "")
    assert "@BotFather" in result.stdout
    after_choice = result.stdout.split("] Không phải những ý trên")[1]
    assert "@" in after_choice
    assert after_choice.strip().endswith("Vai trò: quản trị viên")
