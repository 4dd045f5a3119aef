"""What a case is, loading one, and resolving its shapes."""
