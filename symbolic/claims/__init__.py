"""Claims: the files that state them, and the verdicts on them. `judging.py` is the place to start."""
