"""What the lecture says about a dataset. Nothing here draws."""
