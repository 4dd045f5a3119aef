"""The plug-in interface, and one sub-folder per framework."""
