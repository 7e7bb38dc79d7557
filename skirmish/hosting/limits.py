"""What a guest, or a stranger, may use of the host. docs/hosting.md states these."""

MOST_CONNECTIONS = 16
HANDSHAKES_A_SECOND = 10
SECONDS_TO_JOIN = 120
"""Long enough to compare the fingerprint, which ssh asks for in mid-handshake."""
SECONDS_AFTER_WRONG_CODE = 1
SECONDS_OF_SILENCE = 30
BYTES_A_SECOND = 16_000
INPUTS_A_SECOND = 100
MOST_WAITING_INPUTS = 200
MOST_UNSENT_BYTES = 4_000_000
MOST_COLUMNS = 300
MOST_ROWS = 100
