"""Small changes to the GM's own text."""
