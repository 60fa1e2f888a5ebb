"""One module for each chapter: every number that it draws, prints or speaks."""
