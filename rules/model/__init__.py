"""The immutable data that is stored: sheets, the fight, the table and events."""
