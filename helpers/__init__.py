"""Tested implementations, data and explorers for the Nearest course."""
