"""Computer players and hints. Each decides from one seat's view and nothing else."""
