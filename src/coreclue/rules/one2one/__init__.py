"""One-2-One: Challenges, Taking Time and the coda."""
