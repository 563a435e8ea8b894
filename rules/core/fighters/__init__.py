"""Who is in a fight, and who they are from one fight to the next."""
