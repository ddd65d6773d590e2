"""Standard fights. NumPy loads only when one is worked out."""
