"""The steps by which `pasted.from_pasted` finds structure in plain lines of text."""
