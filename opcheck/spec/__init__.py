"""What a spec is, and loading one."""
