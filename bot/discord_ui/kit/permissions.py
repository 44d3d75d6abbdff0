"""What the bot needs in a channel."""

import discord

# By the names that Discord's settings show.
NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}


def missing_permissions(interaction: discord.Interaction) -> list[str]:
    """The names of the permissions that the bot lacks in the interaction's channel."""
    if interaction.guild_id is None:
        return []
    return [label for flag, label in NEEDED.items() if not getattr(interaction.app_permissions, flag)]


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=discord.Permissions(**dict.fromkeys(NEEDED, True)))
