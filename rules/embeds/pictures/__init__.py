"""The picture of a fight: its map, or its line. `scene` says what one viewer may see, and the rest draws that."""
