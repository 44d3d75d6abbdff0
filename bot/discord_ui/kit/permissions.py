"""What the bot needs in a server and in a channel, and what it and its users may do there."""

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


def manages_server(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def may_ping(interaction: discord.Interaction, role: discord.Role) -> bool:
    """Whether the bot can ping that role in the interaction's channel."""
    return role.mentionable or interaction.app_permissions.mention_everyone


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=discord.Permissions(**dict.fromkeys(NEEDED, True)))


def installed_in_server(interaction: discord.Interaction) -> bool:
    """Whether the interaction's server added the application, as against only the user who sent it."""
    only_user = interaction.is_user_integration() and not interaction.is_guild_integration()
    return interaction.guild_id is not None and (
        not only_user or interaction.client.get_guild(interaction.guild_id) is not None
    )


def lacks_bot_user(interaction: discord.Interaction) -> bool:
    """Whether this is a server that has the commands but not the bot as a member, which posting a board takes."""
    bot = interaction.client
    return interaction.guild_id is not None and bot.is_ready() and bot.get_guild(interaction.guild_id) is None


def no_bot_user(interaction: discord.Interaction) -> str:
    return (
        "This server has my commands but not my bot user, so I cannot post a match here."
        f" Someone who manages the server can add it with this link: {invite_link(interaction.application_id)}"
    )
