"""The running bot: the client, its list of features, and the server process."""
