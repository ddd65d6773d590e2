"""Routes for our own screens. They are internal, and may change with them."""
