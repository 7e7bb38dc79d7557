"""A battle on two screens: the host's, and a guest's that is sent over SSH."""
