"""Looks beyond the written cases: scan and audit."""
