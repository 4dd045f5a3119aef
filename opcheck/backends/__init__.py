"""The bundled backends, one folder per framework."""
