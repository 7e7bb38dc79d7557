"""The special moves that traits give, one to a file."""
