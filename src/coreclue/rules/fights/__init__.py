"""Standard fights: who goes when, with what, and what a blow does."""
