"""Run each with python -m, such as python -m tests.benchmarks.speed. Each exits with 1 if it misses its aim."""
