"""Text formats and small notations, read and written in one way everywhere."""
