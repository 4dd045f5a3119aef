"""The processes of a run: job process, watchdog, fork server and worker."""
