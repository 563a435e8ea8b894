"""What a fighter may do now, apart from how any card, menu or form lays it out."""
