"""Fast simulation: kernels, the runner, statistics, the tournament."""
