"""Programs for those who maintain the course."""
