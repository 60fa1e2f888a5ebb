"""What every chapter draws with. Lengths are pixels of a 1920 x 1080 frame, with y downwards."""
