"""What fighters do on other people's turns: reactions, readied actions and protecting an ally."""
