"""Each server's library of taught cards. A card is JSON here, which the service reads."""
