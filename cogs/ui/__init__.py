"""What the cogs share: answering, buttons, autocomplete, channel posts and the tracker."""
