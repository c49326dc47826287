import asyncio

from bot.settings import Settings
from bot.telegram.network import connect
from tests.support.bot_api import BOT, TOKEN
from tests.support.process import ADMIN, TRIAL_BOT
from tests.support.telegram_user import User


async def test_the_bot_api_is_reached_through_a_socks_proxy(api):
    relayed = []

    async def pipe(reader, writer):
        while data := await reader.read(65536):
            relayed.append(data)
            writer.write(data)
        writer.close()

    async def socks(reader, writer):
        await reader.readexactly(3)
        writer.write(b"\x05\x00")
        port = int.from_bytes((await reader.readexactly(10))[-2:])
        writer.write(b"\x05\x00\x00\x01" + bytes(6))
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    async with await asyncio.start_server(socks, "127.0.0.1") as server:
        proxy = f"socks5://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with connect(Settings(token=TOKEN, api_url=api.url, proxy=proxy)) as network:
            assert network.bot.username == BOT["username"]
    assert b"getMe" in b"".join(relayed)


def test_a_new_bot_gives_way_to_another_poller(api, bot):
    bot.start(command=TRIAL_BOT)
    User(api, 10).ask("hello")
    api.wait(lambda: not api.updates)
    api.call("getUpdates", {})
    assert bot.exit_status() == 3
    assert "another program is receiving" in bot.output
    assert "@BotFather" in api.shown[ADMIN][0].text


def test_a_reply_waits_out_each_kind_of_fault_but_a_revoked_token(api, bot):
    api.faults.extend([429, 500, "drop"])
    bot.start(command=TRIAL_BOT)
    assert User(api, 10).ask("hello").text == "hello"
    assert api.calls["sendMessage"] == 4

    api.chaos = lambda: 401  # the token is revoked
    api.push(poll_answer=None)
    assert bot.exit_status() == 1
    assert "rejected TELEGRAM_BOT_TOKEN" in bot.output
    assert "Warning" not in bot.output
