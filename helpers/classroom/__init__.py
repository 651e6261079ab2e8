"""What the `nearest` command does: open, refresh and publish the course, and set worksheets."""
