"""The store: encounters, their logs and undo snapshots, and users' sheets."""
