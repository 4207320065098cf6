"""What the host runs: the command line, the process, and its checks and backups."""
