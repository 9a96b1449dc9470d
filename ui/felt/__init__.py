"""The table as seen. Every page that shows a table uses these parts."""
