"""What plans do for a bot: its replies beside those that the same weights write with no plan."""
