"""The checker: whether a party can solve a mystery, and what to mend."""
