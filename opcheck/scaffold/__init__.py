"""Starting files for a project: ops, cases and backends that already run."""
