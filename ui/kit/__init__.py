"""Elements, forms and dialogs that know nothing of blackjack."""
