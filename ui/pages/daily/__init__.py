"""The daily hands: twenty choices that are the same for everyone on a date."""
