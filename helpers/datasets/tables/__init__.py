"""Read and save users' tables. Start at reading.py, which calls the other files in turn."""
