"""From YAML to validated specs and cases, and from a case to concrete inputs."""
