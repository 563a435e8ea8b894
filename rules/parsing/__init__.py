"""What people type: names, dice notation, durations and a sheet's values."""
