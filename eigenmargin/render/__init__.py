"""Steps to clips, and clips to video."""
