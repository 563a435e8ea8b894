"""launch.py PORT quintain|bare [ARGUMENT...]: runs a bot with discord.py pointed at loopback, and nowhere else."""

import os
import signal
import sys

import discord
import yarl


def refuse_other_hosts(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] not in ("127.0.0.1", "localhost"):
        raise RuntimeError(f"the tests allow loopback only, not {arguments[0]}")


def bare():
    """discord.py answering with a fixed embed: the least that any bot can cost."""
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)

    @tree.command()
    async def ping(interaction: discord.Interaction):
        await interaction.response.send_message(embed=discord.Embed(title="pong", description="hello"))

    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


def quintain():
    from bot.cli import main

    return main()


if __name__ == "__main__":
    port, which = sys.argv.pop(1), sys.argv.pop(1)
    if "demo" not in sys.argv:  # simcord answers in the process itself, and knows routes by their usual address
        discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background shell hands it down as ignored
    sys.addaudithook(refuse_other_hosts)
    sys.exit({"bare": bare, "quintain": quintain}[which]())
