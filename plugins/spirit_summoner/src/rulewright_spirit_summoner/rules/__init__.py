"""Section 6 of the Handbook: the decks, the board, the turn, battle and the cards."""
