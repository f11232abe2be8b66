"""Who wins a competition and by how much, and rounds played in bulk."""
