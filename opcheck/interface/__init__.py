"""What a backend is written with, and the calls and replies that reach it."""
