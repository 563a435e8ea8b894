"""A Discord on loopback, for running the bot as a real process: real time, races, signals and load."""
