"""One file per check: from calls and expectations to a result."""
