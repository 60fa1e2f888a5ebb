"""One Manim scene and one file of words for each chapter."""
