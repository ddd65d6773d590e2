"""Play with someone who is not in the room: a Cloudflare quick tunnel, and the listener that it leads to."""
