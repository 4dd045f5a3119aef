"""`opcheck scan`: random cases, and minimizing one that fails."""
