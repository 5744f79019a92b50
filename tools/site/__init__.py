"""The chapters as a book and as slide decks, which need no kernel and no network."""
