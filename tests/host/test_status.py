import os
import signal

from cogs.host.status import trouble
from tests.loopback import outcome, refusal, running, until

QUICK = {"cogs.host.status._UPDATE_SECONDS": 0.05}


def trouble_much_later(path):
    os.utime(f"{path}.status", (0, 0))  # In place of waiting.
    return trouble(path) or ""


async def test_status_follows_the_bot(discord, tmp_path, path):
    assert "No bot" in await refusal(discord.url, tmp_path, "status", DISCORD_TOKEN="")
    assert list(tmp_path.iterdir()) == []
    async with running(discord, tmp_path, constants=QUICK) as bot:
        await until(lambda: trouble(path) is None)
        assert (await outcome(discord.url, tmp_path, "status", DISCORD_TOKEN=""))[0] == 0

        bot.child.send_signal(signal.SIGSTOP)
        await until(lambda: "frozen" in trouble_much_later(path))  # The signal takes a moment.
        bot.child.send_signal(signal.SIGCONT)
        await until(lambda: trouble(path) is None)

        discord.show_a_page("^/$", 503)
        await discord.gateway.sockets[0].close(code=4000)
        await until(lambda: "not connected" in (trouble(path) or ""))
        discord.answer("^/$", None)
        await until(lambda: trouble(path) is None)

        bot.child.kill()
        await bot.ended()
        assert "No bot" in trouble(path)
    assert "Traceback" not in bot.log
