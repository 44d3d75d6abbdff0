"""A simulated Discord for tests and benchmarks. It is not shipped."""
