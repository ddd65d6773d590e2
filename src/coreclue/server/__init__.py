"""HTTP and WebSocket. No rule lives here."""
