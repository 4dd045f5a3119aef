"""Reading and writing users' files: YAML with line numbers, the pydantic base, JSON Schema."""
